// A part of reader-inl.hpp: maps and records.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

/// Reads the value at `at` into a map, under its key. `is_one_too_many` is asked for a new key.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_entry(Reader& reader, const Node& map, std::string_view key, At<Reader> at, void* object,
           Depth depth, Repeats<Reader>& repeats, auto is_one_too_many, auto refuse_map) {
    Call& call = reader.call;
    bool repeated = false;
    void* value = nullptr;
    if constexpr (Reader::stores) {
        if (!may_make(reader, *map.inner)) [[unlikely]] {
            return refuse_key(reader, Flaw::too_large, nullptr, at, depth);
        }
        const auto insert = [&] {
            return (value = map.map.insert(object, key.data(), key.size(), &repeated, call)) !=
                   nullptr;
        };
        if (!(map.key->kind == Kind::proxy ? convert(reader, insert) : insert())) [[unlikely]] {
            return refuse_key(reader, Flaw::thrown, map.key, at, depth);
        }
        if (repeated && call.refuses_repeated_keys) [[unlikely]] {
            return repeats.pass_or_refuse(reader, key, at);
        }
    } else if (!call.takes_key(*map.key, key)) {
        return refuse_key(reader, Flaw::thrown, map.key, at, depth);
    }
    if (!repeated && is_one_too_many()) [[unlikely]] {
        return refuse_map();
    }
    return read_mostly_record(reader, *map.inner, at, value, depth + 1);
}

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_map(Reader& reader, const Node& node, const At<Reader> start,
                                      void* object, Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::object, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return refuse(reader, Flaw::mismatch, &node, start, depth);
    }
    if constexpr (Reader::stores) {
        node.map.clear(object);
    }
    // Only different keys count towards a bound, and a probe has no map to tell it.
    [[maybe_unused]] std::conditional_t<Reader::stores, bool, std::set<std::string>> keys{};
    Repeats<Reader> repeats(start, nullptr, depth);
    std::size_t count = 0;
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        std::string_view key;
        if ((at = read_key(reader, at, key, depth)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        bool has_ended = false;
        const auto is_one_too_many = [&] {
            if constexpr (!Reader::stores) {
                count -= node.is_bounded && !keys.emplace(key).second ? 1 : 0;
            }
            return ++count > node.bounds.max.natural;
        };
        at = read_entry(reader, node, key, at, object, depth, repeats, is_one_too_many, [&] {
            has_ended = true;
            return refuse_rest(reader, Flaw::wrong_size, node, at, Container::object, scope,
                               count - 1, depth);
        });
        if (at == nullptr || has_ended) [[unlikely]] {
            return at;
        }
    }
    at = close(reader, at, Container::object, scope, depth);
    return at == nullptr || count >= node.bounds.min.natural
               ? at
               : refuse_ended(reader, Flaw::wrong_size, node, at, depth, count);
}

/// Which fields of an Op::record have been read. A count would be fooled by a repeated key.
class Seen {
public:
    JSONPLUG_ALWAYS_INLINE Seen(Call&, const Node&) noexcept {}
    JSONPLUG_ALWAYS_INLINE static bool has_memory() noexcept { return true; }

    /// False if the field has been read before.
    JSONPLUG_ALWAYS_INLINE bool add(const Field& field) noexcept {
        const std::uint64_t before = bits_;
        bits_ |= std::uint64_t{1} << (field.index % 64U);
        return bits_ != before;
    }

    JSONPLUG_ALWAYS_INLINE void add_near_miss(const Field& field) noexcept {
        near_ |= std::uint64_t{1} << (field.index % 64U);
    }
    JSONPLUG_ALWAYS_INLINE bool has_near_miss(const Field& field) const noexcept {
        return near_ != 0 && (near_ >> (field.index % 64U) & 1U) != 0;
    }

    /// Calls `each` with the missing fields, for as long as that returns true.
    template <class Each>
    JSONPLUG_ALWAYS_INLINE bool all_missing(const Node& record, Each each) const {
        for (std::uint64_t missing = ~bits_ & record.all_fields; missing != 0;
             missing &= missing - 1) {
            if (!each(record.fields[static_cast<unsigned>(std::countr_zero(missing))])) {
                return false;
            }
        }
        return true;
    }

private:
    std::uint64_t bits_ = 0;
    std::uint64_t near_ = 0;
};

/// The same for an Op::special_record, with the alternative that each sibling tag has named.
class SeenAndChosen {
public:
    struct Mark {
        bool is_seen;
        bool has_near_miss;
        /// Of a content or a group: one more than the index of its alternative, or 0.
        std::uint16_t chosen;
    };

    SeenAndChosen(Call& call, const Node& record) noexcept
        : storage_(call.arena, record.fields.size * sizeof(Mark), alignof(Mark)) {
        if (has_memory()) {
            std::uninitialized_value_construct_n(&(*this)[0], record.fields.size);
        }
    }
    bool has_memory() const noexcept { return storage_.get() != nullptr; }
    Mark& operator[](std::size_t index) const noexcept {
        return static_cast<Mark*>(storage_.get())[index];
    }
    bool add(const Field& field) noexcept {
        return !std::exchange((*this)[field.index].is_seen, true);
    }

    void add_near_miss(const Field& field) noexcept { (*this)[field.index].has_near_miss = true; }
    bool has_near_miss(const Field& field) const noexcept {
        return (*this)[field.index].has_near_miss;
    }

    template <class Each> bool all_missing(const Node& record, Each each) const {
        return std::ranges::all_of(record.fields, [&](const Field& field) {
            return (*this)[field.index].is_seen || each(field);
        });
    }

private:
    Scratch storage_;
};

/// Gives a member the value that its absence means, or refuses the record that has ended at `end`.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline bool restore(Reader& reader, const Node& record, const Field& field,
                                           At<Reader> end, void* object, Depth depth) {
    if (is_unfinished(reader, end)) {
        return true;
    }
    if (field.restore == nullptr) [[unlikely]] {
        return !field.is_required() || refuse_ended(reader, Flaw::missing_field, record, end, depth,
                                                    0, field.name.text) != nullptr;
    }
    return !Reader::stores || field.restore(field.in(object), reader.call) ||
           refuse_ended(reader, Flaw::thrown, record, end, depth) != nullptr;
}

/// Reads a null that stands for the absence of a field that may be absent.
template <class Reader>
At<Reader> read_as_absent(Reader& reader, const Field& field, At<Reader> at, void* record,
                          Depth depth) {
    const bool is_restored =
        !Reader::stores || field.restore == nullptr || field.restore(field.in(record), reader.call);
    return is_restored ? pass_apart(reader, at, depth)
                       : refuse(reader, Flaw::thrown, nullptr, at, depth);
}

/// Reads either field of a choice whose tag stands beside its content. `depth` is the record's.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_sibling(Reader& reader, const Node& record, const Field& field,
                                          bool is_first, SeenAndChosen& seen, At<Reader> at,
                                          void* object, Depth depth, Scope<Reader> scope) {
    const Node& choice = *field.node;
    const bool is_tag = field.role == Field::Role::sibling_tag;
    std::uint16_t& chosen = seen[is_tag ? field.partner : field.index].chosen;
    void* const member = place_in(reader, object, field.offset);
    Tag tag;
    const Alternative* named = nullptr;
    At<Reader> end = nullptr;
    if (is_tag) {
        end = read_tag(reader, choice, at, tag, named, depth + 1);
    } else if (is_first && !seen[field.partner].is_seen) {
        named = choice.if_untagged;
        end = look_past(reader, at, depth + 1);
        if (end != nullptr && reader.source.has_next(end, Container::object, scope, depth)) {
            named = find_tag(reader, choice, end, scope, depth, tag, [&](const Key& key) {
                return find_field(record, key) == &record.fields[field.partner];
            });
        }
    }
    if (named != nullptr && chosen == 0) {
        if (!select(reader, choice, *named, tag.key.text, member)) {
            return refuse(reader, Flaw::thrown, nullptr, at, depth + 1);
        }
        chosen = static_cast<std::uint16_t>(named->index + 1);
    }
    if (is_tag) {
        return end;
    }
    return chosen != 0 ? read_content(reader, choice, choice.alternatives[chosen - 1U], at, member,
                                      depth + 1)
                       : pass_apart(reader, at, depth + 1);
}

/// Looks ahead for the tags of a record's groups, since they decide which keys it knows.
template <class Reader>
JSONPLUG_NOINLINE void choose_groups(Reader& reader, const Node& record, SeenAndChosen& seen,
                                     At<Reader> first, Scope<Reader> scope, Depth depth) {
    for (const Field& field : record.fields) {
        if (Tag tag;
            field.role == Field::Role::group && holder_of(*field.node).kind == Kind::choice) {
            const Alternative* named =
                find_inner_tag(reader, holder_of(*field.node), first, scope, depth, tag);
            seen[field.index].chosen =
                static_cast<std::uint16_t>(named != nullptr ? named->index + 1 : 0);
        }
    }
}

inline bool is_of_other_alternative(const Field& /*field*/, const Seen& /*seen*/) noexcept {
    return false;
}

/// Whether the key belongs only to alternatives of its group that the object does not hold.
inline bool is_of_other_alternative(const Field& field, const SeenAndChosen& seen) noexcept {
    const unsigned chosen = field.role == Field::Role::grouped ? seen[field.partner].chosen : 0;
    return chosen != 0 && !field.is_owned_by(chosen - 1);
}

/// Reads a group from the object that goes from `start` to `end`. Without its keys an optional is
/// empty.
template <class Reader>
JSONPLUG_NOINLINE bool read_group(Reader& reader, const Node& record, const Field& group,
                                  const SeenAndChosen& seen, At<Reader> start, At<Reader> end,
                                  void* object, Depth depth) {
    bool is_given = group.is_required();
    for (const Field* key = &group + 1; key->role == Field::Role::grouped; ++key) {
        is_given = is_given || seen[key->index].is_seen;
    }
    return is_given ? read_any(reader, *group.node, start, place_in(reader, object, group.offset),
                               depth) != nullptr
                    : restore(reader, record, group, end, object, depth);
}

/// Keeps, skips or refuses the value of a key that no field has. `depth` is the record's.
template <bool MayKeep, class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_unknown(Reader& reader, const Node& node, std::string_view key, At<Reader> at, void* record,
             Depth depth, auto& seen, Repeats<Reader>& repeats) {
    if (MayKeep && node.is_flattened) {
        return pass_apart(reader, at, depth + 1);
    }
    if (MayKeep && node.inner != nullptr) {
        return read_entry(
            reader, *node.inner, key, at, place_in(reader, record, node.offset), depth, repeats,
            [] { return false; }, [&] { return at; });
    }
    if (const Field* meant = Reader::stores ? find_near_miss(node, key) : nullptr;
        meant != nullptr && !reader.call.allows_near_misses && !reader.source.is_null(at))
        [[unlikely]] {
        seen.add_near_miss(*meant);
    }
    if constexpr (Reader::is_fast) {
        reader.notes.has_skipped_key = true;
    } else if constexpr (!Reader::stores) {
        ++reader.notes.cost.skipped_keys;
    }
    return node.refuses_unknown || reader.call.refuses_unknown_keys
               ? refuse_key(reader, Flaw::unknown_key, &node, at, depth)
               : pass(reader, at, depth + 1);
}

/// Passes the value of a key that its group will read, unless that has another alternative.
template <class Reader>
At<Reader> pass_grouped(Reader& reader, const Node& record, const Field& field, At<Reader> at,
                        void* object, Depth depth, auto& seen, Repeats<Reader>& repeats) {
    if (is_of_other_alternative(field, seen)) {
        return read_unknown<true>(reader, record, field.name.text, at, object, depth, seen,
                                  repeats);
    }
    enter_field(reader, field, depth);
    return pass_apart(reader, at, depth + 1);
}

template <bool IsSpecial, class Reader>
JSONPLUG_NOINLINE At<Reader> read_record(Reader& reader, const Node& node, const At<Reader> start,
                                         void* object, Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::object, scope, depth);
    std::conditional_t<IsSpecial, SeenAndChosen, Seen> seen(reader.call, node);
    if (at == nullptr || !seen.has_memory()) [[unlikely]] {
        return refuse(reader, at == nullptr ? Flaw::mismatch : Flaw::thrown, &node, start, depth);
    }
    if (IsSpecial && Reader::stores && node.inner != nullptr) {
        node.inner->map.clear(unknown_keys_of(node, object));
    }
    if constexpr (IsSpecial) {
        if (node.has_groups) {
            choose_groups(reader, node, seen, at, scope, depth);
        }
    }
    // Keys mostly come in the order of the fields, so the next field's name is tried first.
    const Field* expected = node.fields.data;
    Repeats<Reader> repeats(start, &node, depth);
    for (bool more = !reader.source.is_empty(at, Container::object, scope); more;
         more = reader.source.has_next(at, Container::object, scope, depth)) {
        const Field* field = expected;
        while (IsSpecial && field->role == Field::Role::group) {
            ++field;
        }
        enter_member(reader, at, depth);
        if (!reader.source.match_key(at, node, field)) [[unlikely]] {
            std::string_view key;
            if ((at = read_key(reader, at, key, depth)) == nullptr) [[unlikely]] {
                return nullptr;
            }
            field = find_field(node, key_of(reader, key));
            if (field == nullptr) {
                if ((at = read_unknown<IsSpecial>(reader, node, key, at, object, depth, seen,
                                                  repeats)) == nullptr) [[unlikely]] {
                    return nullptr;
                }
                continue;
            }
        }
        const bool is_first = seen.add(*field);
        // Where the last value of a repeated key counts, content has still been read by the first
        // tag.
        if (IsSpecial && field->role == Field::Role::grouped) {
            at = pass_grouped(reader, node, *field, at, object, depth, seen, repeats);
        } else if (!is_first && (field->is_tag() || reader.call.refuses_repeated_keys) &&
                   Reader::stores) [[unlikely]] {
            at = repeats.pass_or_refuse(reader, field->name.text, at);
        } else if (!IsSpecial || !(field->is_sibling() ||
                                   (field->takes_null_as_absent && reader.source.is_null(at)))) {
            enter_field(reader, *field, depth);
            at = read(reader, field->read_op, *field->node, at,
                      place_in(reader, object, field->offset), depth + 1);
        } else if constexpr (IsSpecial) {
            enter_field(reader, *field, depth);
            seen[field->index].is_seen = field->is_sibling() || !field->is_required();
            at = field->is_sibling()
                     ? read_sibling(reader, node, *field, is_first, seen, at, object, depth, scope)
                     : read_as_absent(reader, *field, at, object, depth + 1);
        }
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        // After a step back the order is taken as lost, for a guess that is right only now and
        // then costs more than none.
        expected = field >= expected ? field + 1 : node.fields.end();
    }
    at = close(reader, at, Container::object, scope, depth);
    const auto restore_field = [&](const Field& field) JSONPLUG_ALWAYS_INLINE {
        if constexpr (IsSpecial) {
            if (field.role == Field::Role::group) {
                return read_group(reader, node, field, seen, start, at, object, depth);
            }
            if (is_of_other_alternative(field, seen)) {
                return true;
            }
        }
        return seen.has_near_miss(field) ? refuse_ended(reader, Flaw::near_miss, node, at, depth, 0,
                                                        field.name.text) != nullptr
                                         : restore(reader, node, field, at, object, depth);
    };
    return at != nullptr && seen.all_missing(node, restore_field) ? at : nullptr;
}

/// `read_record` with only the reader as its template argument.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_plain_record(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth) {
    return read_record<false>(reader, node, at, object, depth);
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
read_mostly_record(Reader& reader, const Node& node, At<Reader> at, void* object, Depth depth) {
    return Reader::is_fast && node.read_op == Op::record
               ? read_plain_record(reader, node, at, object, depth)
               : read_any(reader, node, at, object, depth);
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
