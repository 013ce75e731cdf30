// A part of reader-inl.hpp: choices without a tag. Of the alternatives that fit, the one with the
// least Cost wins, and then the first. A probe can always tell which that is, but mostly the first
// token or a look at the keys does.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

inline constexpr Candidates all_candidates = ~Candidates{0};

inline bool has_several(Candidates candidates) noexcept {
    return (candidates & (candidates - 1)) != 0;
}

/// Null for the empty set.
inline const Alternative* first_of(const Node& choice, Candidates candidates) noexcept {
    return candidates != 0
               ? &choice.alternatives[static_cast<std::size_t>(std::countr_zero(candidates))]
               : nullptr;
}

template <class Reader>
Verdict<At<Reader>> try_alternatives(Reader& probe, const Node& choice, Candidates candidates,
                                     At<Reader> at, Depth depth) {
    const Token token = probe.source.peek(at);
    const bool is_number = token == Token::number || token == Token::untyped;
    Verdict<At<Reader>> best;
    for (const Alternative& alternative : choice.alternatives) {
        if (alternative.index < 64 && (candidates >> alternative.index & 1U) == 0) {
            continue;
        }
        Cost& cost = probe.notes.cost = {};
        if (const At<Reader> end = read_any(probe, *alternative.node, at, nullptr, depth);
            end != nullptr) {
            // Inside a struct or a list, 5 is as good in a double as in an int.
            cost.is_other_kind = cost.is_other_kind && is_number;
            best = best.end == nullptr || cost < best.cost
                       ? Verdict<At<Reader>>{&alternative, end, cost}
                       : best;
            if (cost == Cost{}) {
                break;
            }
        } else if (best.end == nullptr &&
                   (best.alternative == nullptr || probe.notes.reach > best.reach)) {
            best = {&alternative, nullptr, {}, probe.notes.reach};
        }
    }
    return best;
}

/// A choice inside a value that is being probed. Without the kept verdicts, time would double with
/// each level. One that took few steps is cheaper to find again than to keep.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> probe_choice(Reader& probe, const Node& choice, At<Reader> at,
                                          Depth depth) {
    constexpr std::size_t steps_worth_keeping = 64;
    auto& [verdicts, cost, reach, steps] = probe.notes;
    const std::pair place(std::size_t{probe.source.offset_of(at)}, &choice);
    const Cost before = cost;
    const std::size_t first_step = steps;
    const Verdict<At<Reader>> verdict =
        verdicts != nullptr && verdicts->contains(place)
            ? verdicts->at(place)
            : try_alternatives(probe, choice, all_candidates, at, depth);
    if (steps - first_step >= steps_worth_keeping) {
        if (verdicts == nullptr) {
            verdicts = std::make_unique<typename Verdicts<At<Reader>>::element_type>();
        }
        verdicts->emplace(place, verdict);
        steps = first_step;
    }
    cost = {before.other_forms + verdict.cost.other_forms,
            before.skipped_keys + verdict.cost.skipped_keys,
            before.roundings + verdict.cost.roundings, verdict.cost.is_other_kind};
    reach = verdict.reach;
    return verdict.end;
}

/// The winner among the candidates, and whether it fits. If none does, the one that came furthest.
template <class Reader>
JSONPLUG_NOINLINE std::pair<const Alternative*, bool>
judge(Reader& reader, const Node& choice, Candidates candidates, At<Reader> at, Depth depth) {
    if (const auto& verdicts = reader.notes.verdicts; verdicts != nullptr) {
        verdicts->erase(verdicts->begin(),
                        verdicts->lower_bound({reader.source.offset_of(at), nullptr}));
    }
    auto probe = probe_of(reader);
    const auto verdict = try_alternatives(probe, choice, candidates, at, depth);
    return {verdict.alternative, verdict.end != nullptr};
}

/// Also behind a converter or in an optional.
inline bool is_integer(const Node& node) noexcept {
    const bool wraps =
        (node.kind == Kind::proxy || node.kind == Kind::nullable) && node.inner != nullptr;
    return wraps ? is_integer(*node.inner) : node.kind == Kind::integer;
}

/// If none fits, the closest is read all the same, so that its fault is found and worded as usual.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> explain_choice(Reader& reader, const Node& choice, At<Reader> at,
                                            void* object, Depth depth) {
    const bool overlap = choice.shapes->overlap;
    Candidates candidates =
        overlap ? all_candidates : choice.shapes->candidates[reader.source.peek(at)];
    if (candidates == 0 && reader.call.non_finite != NonFinite{}) [[unlikely]] {
        // A text may stand for NaN.
        candidates = choice.shapes->candidates[Token::number];
    }
    auto [chosen, fits] = has_several(candidates) ? judge(reader, choice, candidates, at, depth)
                                                  : std::pair(first_of(choice, candidates), true);
    if constexpr (requires { &Reader::Source::usual_token; }) {
        // An untyped scalar that fits nothing is refused as it would be in JSON.
        if (!fits && !overlap && reader.source.peek(at) == Token::untyped) {
            candidates = choice.shapes->candidates[reader.source.usual_token(at)];
            chosen = first_of(choice, candidates);
            fits = !has_several(candidates);
        }
    }
    if (chosen == nullptr) {
        return read_by_core(reader, choice, at, nullptr, depth);
    }
    auto& notes = reader.notes;
    const std::pair outer(notes.unfit, notes.closest);
    if (!fits && overlap) {
        notes.unfit = &choice;
        notes.closest = chosen;
        notes.declared = chosen->node;
    } else if (!fits && is_integer(*chosen->node)) {
        // Of an integer and a real, only the real's range is worth naming.
        chosen = first_of(choice, candidates & ~(Candidates{1} << chosen->index));
    }
    at = read_alternative(reader, choice, *chosen, *chosen->node, at, object, depth);
    std::tie(notes.unfit, notes.closest) = outer;
    return at;
}

/// What a quick look has found.
struct Outlook {
    /// The alternatives that cannot be ruled out. If one is left it can simply be read: where it
    /// does not fit, none does.
    Candidates possible = 0;
    /// Of several, the only one that may skip no key, if that is safe to try.
    Candidates promising = 0;
};

/// The alternatives that may have this member.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline Candidates admitting(Reader& reader, const ShapeKey& key,
                                                   At<Reader> value) {
    Candidates admitted = key.admitted[reader.source.peek(value)];
    if (std::string_view text;
        key.constants.size != 0 && reader.source.read_string(value, text) != nullptr) {
        for (const auto& [alternative, constant] : key.constants) {
            admitted &= text == constant.view() ? all_candidates : ~alternative;
        }
    }
    return admitted;
}

/// Passes over an object's members until one alternative stands out. None is left after a fault.
template <class Reader>
JSONPLUG_NOINLINE Outlook look_at_keys(Reader& reader, const Shapes& shapes, Candidates may_try,
                                       At<Reader> at, Depth depth) {
    Scope<Reader> scope{};
    if ((at = reader.source.open(at, Container::object, scope, depth)) == nullptr) {
        return {};
    }
    Candidates possible = shapes.candidates[Token::object];
    Candidates skipping_none = possible;
    std::uint64_t seen = 0;
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view name;
        if ((at = look_at_key(reader, at, name)) == nullptr) {
            return {};
        }
        const ShapeKey* found = shapes.keys.find(key_of(reader, name));
        const ShapeKey& key = found != nullptr ? *found : shapes.other_key;
        possible &= admitting(reader, key, at);
        skipping_none &= possible & key.taken_by;
        seen |= key.bit;
        if (!has_several(skipping_none) &&
            (!has_several(possible) || (skipping_none & may_try) != 0)) {
            return {possible, skipping_none};
        }
        if ((at = pass(reader, at, depth + 1)) == nullptr) {
            return {};
        }
    }
    for (Candidates left = possible; left != 0; left &= left - 1) {
        const int index = std::countr_zero(left);
        possible &= (shapes.required[static_cast<std::size_t>(index)] & ~seen) != 0
                        ? ~(Candidates{1} << index)
                        : all_candidates;
    }
    skipping_none &= possible;
    return {possible, has_several(skipping_none) ? 0 : skipping_none & may_try};
}

/// The quick look: at the first token and, if that leaves several, at a number or an object's keys.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline Outlook look_at(Reader& reader, const Shapes& shapes,
                                              Candidates may_try, At<Reader> at, Depth depth) {
    const Token token = reader.source.peek(at);
    const Candidates possible = shapes.candidates[token];
    if (!has_several(possible)) {
        return {possible};
    }
    if (token == Token::object && shapes.required.size != 0) {
        return look_at_keys(reader, shapes, may_try, at, depth);
    }
    if (Integer value; token == Token::number && shapes.for_integers != nullptr) {
        const Alternative* sure =
            reader.source.read_integer(at, value) == nullptr ? shapes.for_reals
            : is_in_range(*shapes.for_integers->node, value) ? shapes.for_integers
                                                             : nullptr;
        return {sure != nullptr ? Candidates{1} << sure->index : possible};
    }
    return {possible};
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline const Alternative*
winner_of(Reader& reader, const Node& choice, Candidates possible, At<Reader> at, Depth depth) {
    if (!has_several(possible)) {
        return first_of(choice, possible);
    }
    const auto [winner, fits] = judge(reader, choice, possible, at, depth);
    return fits ? winner : nullptr;
}

/// After a trial that failed, with a null `end`, or that skipped a key. Only the outermost trial
/// reads again, and then without trials, so that no value is read more than twice.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> settle_trial(Reader& reader, const Node& choice,
                                          const Alternative& tried, At<Reader> end, At<Reader> at,
                                          void* object, Depth depth) {
    const bool is_outermost = reader.notes.trial == Trial::allowed;
    if (end == nullptr && (!is_outermost || !reader.call.drop_refusal())) {
        return nullptr;
    }
    const Alternative* winner = winner_of(
        reader, choice, look_at(reader, *choice.shapes, 0, at, depth).possible, at, depth);
    if (end != nullptr && winner == &tried) {
        return end;
    }
    if (!is_outermost || winner == nullptr) {
        return nullptr;
    }
    reader.notes.trial = Trial::forbidden;
    end = read_alternative(reader, choice, *winner, *winner->node, at, object, depth);
    reader.notes.trial = Trial::allowed;
    return end;
}

/// A promising alternative is read on trial, which spares a pass if it turns out to win.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_by_shape(Reader& reader, const Node& choice, At<Reader> at,
                                           void* object, Depth depth) {
    auto& notes = reader.notes;
    const Shapes& shapes = *choice.shapes;
    const Candidates may_try =
        notes.trial == Trial::forbidden || (Reader::has_more_than_json && shapes.holds_forms)
            ? 0
            : shapes.harmless;
    const auto [possible, promising] = look_at(reader, shapes, may_try, at, depth);
    if (!has_several(possible) || promising == 0) {
        const Alternative* winner = winner_of(reader, choice, possible, at, depth);
        return winner != nullptr
                   ? read_alternative(reader, choice, *winner, *winner->node, at, object, depth)
                   : nullptr;
    }
    const Alternative& tried = *first_of(choice, promising);
    const Trial trial_before = std::exchange(notes.trial, Trial::running);
    const bool had_skipped = std::exchange(notes.has_skipped_key, false);
    const At<Reader> end = read_alternative(reader, choice, tried, *tried.node, at, object, depth);
    const bool has_won = end != nullptr && !notes.has_skipped_key;
    notes.trial = trial_before;
    notes.has_skipped_key |= had_skipped;
    return has_won ? end : settle_trial(reader, choice, tried, end, at, object, depth);
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
