// A part of reader-inl.hpp: choices by shape. Of the alternatives that fit, the one that skips the
// fewest keys wins. The fitter can always tell which that is, but mostly a look at the keys does.
namespace plan_reading {

/// The alternatives that may have this member.
template <class Reader>
[[gnu::always_inline]] inline Candidates admitting(Reader& reader, const direct::ShapeKey& key,
                                                   At<Reader> value) noexcept {
    direct::Literal found{reader.source.peek(value)};
    Candidates admitted = key.admitted[found.token];
    if (!key.constants.empty() && read_literal(reader, value, found) != nullptr) {
        for (const auto& [alternative, constant] : key.constants) {
            admitted &= found == constant ? ~Candidates{0} : ~alternative;
        }
    }
    return admitted;
}

/// What a quick look has found.
struct Outlook {
    /// The alternatives that cannot be ruled out. If one is left it can simply be read: where it
    /// does not fit, none does.
    Candidates possible = 0;
    /// Of several, one that wins if it can be read without skipping a key, and that is safe to try.
    Candidates promising = 0;
};

/// Passes over an object's members until one alternative stands out. None is left after a fault.
template <class Reader>
Outlook look_at_keys(Reader& reader, const direct::ShapeFilter& filter, Candidates possible,
                     Candidates may_try, At<Reader> at, Depth depth) noexcept {
    Scope<Reader> scope{};
    at = reader.source.open(at, Container::object, scope, depth);
    if (at == nullptr) {
        return {};
    }
    Candidates skipping_none = possible;
    std::uint64_t seen = 0;
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view name;
        at = reader.source.read_key(at, name);
        if (at == nullptr) {
            return {};
        }
        const direct::ShapeKey* found = filter.keys.find(key_of(reader, name));
        const direct::ShapeKey& key = found != nullptr ? *found : filter.other_key;
        possible &= admitting(reader, key, at);
        skipping_none &= possible & key.taken_by;
        seen |= key.bit;
        if (!has_several(skipping_none) &&
            (!has_several(possible) || (skipping_none & may_try) != 0)) {
            return {possible, skipping_none};
        }
        at = reader.source.skip(at, depth + 1);
        if (at == nullptr) {
            return {};
        }
    }
    for (Candidates left = possible; left != 0; left &= left - 1) {
        const int index = std::countr_zero(left);
        if ((filter.required[static_cast<std::size_t>(index)] & ~seen) != 0) {
            possible &= ~(Candidates{1} << index);
        }
    }
    skipping_none &= possible;
    const Candidates first = skipping_none & (0 - skipping_none);
    return {possible, first & may_try};
}

/// The quick look: at the first token and, if that leaves several for an object, at its keys.
template <class Reader>
[[gnu::noinline]] Outlook look_at(Reader& reader, const Node& choice, Candidates may_try,
                                  At<Reader> at, Depth depth) noexcept {
    const Token token = reader.source.peek(at);
    const Candidates possible = choice.candidates[token];
    return token == Token::object && has_several(possible)
               ? look_at_keys(reader, choice.filter, possible, may_try, at, depth)
               : Outlook{possible};
}

/// Asks the fitter only where the quick look has left several.
template <class Reader>
[[gnu::always_inline]] inline Winner winner_of(Reader& reader, const Node& choice, Outlook outlook,
                                               At<Reader> at, Depth depth) noexcept {
    return has_several(outlook.possible) ? by_fitting(reader, choice, at, depth)
                                         : Winner{first_of(choice, outlook.possible)};
}

/// During a trial nothing is handed back, since what core runs could not be undone.
template <class Reader>
[[gnu::always_inline]] inline At<Reader> read_winner(Reader& reader, const Node& choice,
                                                     Winner winner, At<Reader> at, void* object,
                                                     Depth depth) noexcept {
    if (winner.alternative != nullptr) {
        return read_alternative(reader, choice, *winner.alternative, at, object, depth);
    }
    return winner.is_left_to_core && reader.trial != Trial::running
               ? hand_back(reader, choice, at, object, depth)
               : nullptr;
}

/// After a trial that failed, with a null `end`, or that skipped a key. Only the outermost trial
/// reads again, and then without trials, so that no value is read more than twice.
template <class Reader>
[[gnu::noinline]] At<Reader> settle_trial(Reader& reader, const Node& choice,
                                          const Alternative& tried, At<Reader> end, At<Reader> at,
                                          void* object, Depth depth) noexcept {
    const bool is_outermost = reader.trial == Trial::allowed;
    if (end == nullptr && !is_outermost) {
        return nullptr;
    }
    const Winner winner =
        winner_of(reader, choice, look_at(reader, choice, 0, at, depth), at, depth);
    if (end != nullptr && winner.alternative == &tried) {
        return end;
    }
    if (!is_outermost) {
        return nullptr;
    }
    reader.trial = Trial::forbidden;
    end = read_winner(reader, choice, winner, at, object, depth);
    reader.trial = Trial::allowed;
    return end;
}

/// A promising alternative is read on trial, which spares a pass if it turns out to win.
template <class Reader>
[[gnu::noinline]] At<Reader> read_by_shape(Reader& reader, const Node& choice, At<Reader> at,
                                           void* object, Depth depth) noexcept {
    const Candidates may_try = reader.trial != Trial::forbidden ? choice.filter.harmless : 0;
    const Outlook outlook = look_at(reader, choice, may_try, at, depth);
    if (!has_several(outlook.possible) || outlook.promising == 0) {
        return read_winner(reader, choice, winner_of(reader, choice, outlook, at, depth), at,
                           object, depth);
    }
    const Alternative& tried = *first_of(choice, outlook.promising);
    const Trial trial_before = std::exchange(reader.trial, Trial::running);
    const bool had_skipped = std::exchange(reader.has_skipped_key, false);
    const At<Reader> end = read_alternative(reader, choice, tried, at, object, depth);
    const bool has_won = end != nullptr && !reader.has_skipped_key;
    reader.trial = trial_before;
    reader.has_skipped_key |= had_skipped;
    return has_won ? end : settle_trial(reader, choice, tried, end, at, object, depth);
}

} // namespace plan_reading
