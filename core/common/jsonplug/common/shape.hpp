#pragma once

#include <jsonplug/common/lookup.hpp>
#include <jsonplug/common/shape_memory.hpp>
#include <jsonplug/common/shape_scalars.hpp>

#include <set>
#include <span>
#include <string>

namespace jsonplug::detail {

/// Chooses the alternative of a choice with JSONPLUG_FEATURE_BY_SHAPE: of those that the whole
/// value fits, the one that skips the fewest keys, and then the first. It runs none of the
/// application's code and throws only std::bad_alloc. Repeated keys are left to the read itself.
template <ShapeSource Source> class ShapeFitter {
public:
    using Position = typename Source::Position;
    using Verdict = ShapeVerdict<Position>;

    ShapeFitter(Source& source, ShapeMemory<Position>& memory, bool refuses_unknown_keys) noexcept
        : source_(&source), memory_(&memory), refuses_unknown_keys_(refuses_unknown_keys) {}

    /// `room` is the number of arrays and objects that may still be opened. None fits also where
    /// the source cannot resolve a proxy.
    Verdict choose(const jsonplug_type& choice, Position at, std::uint32_t room) {
        memory_->arrive_at(source_->offset(at));
        const Verdict* known = memory_->find(source_->offset(at), choice);
        Verdict verdict = known != nullptr ? *known : try_alternatives(choice, at, room);
        verdict.fits = verdict.fits && !is_undecided_;
        return verdict;
    }

private:
    using Container = typename Source::Container;

    /// An open object, from its first member on.
    struct Members {
        Position at;
        Container object;
    };

    // It recurses once for each level, so all that needs much stack is kept out of line.
    bool fit(const jsonplug_type& type, Position& at, std::uint32_t room) {
        if (type.kind == JSONPLUG_KIND_DOCUMENT ||
            has_feature(type, JSONPLUG_FEATURE_DYNAMIC | JSONPLUG_FEATURE_RAW)) {
            return skip(at);
        }
        switch (type.kind) {
        case JSONPLUG_KIND_NULLABLE:
            if (source_->peek(at) == ValueKind::null) {
                return skip(at);
            }
            return type.as.nullable.target != nullptr ? fit(*type.as.nullable.target, at, room)
                                                      : fail_at_value(at);
        case JSONPLUG_KIND_PROXY:
            return fit_proxy(type, at, room);
        case JSONPLUG_KIND_LIST:
            return fit_array(type, at, room);
        case JSONPLUG_KIND_RECORD:
            return has_feature(type, JSONPLUG_FEATURE_POSITIONAL) ? fit_array(type, at, room)
                                                                  : fit_record(type, at, room, {});
        case JSONPLUG_KIND_MAP:
            return fit_map(type, at, room);
        case JSONPLUG_KIND_CHOICE:
            return holds_its_tag(type) ? fit_tagged(type, at, room) : fit_untagged(type, at, room);
        default:
            return fit_scalar(type, at);
        }
    }

    [[gnu::noinline]] bool fit_scalar(const jsonplug_type& type, Position& at) {
        const Position start = at;
        return scalar_fits(type, read(at)) || fail_at_value(start);
    }

    bool fit_proxy(const jsonplug_type& type, Position& at, std::uint32_t room) {
        const jsonplug_type* stand_in = stand_in_of(type);
        const Position start = at;
        if (stand_in == nullptr) {
            return fail_at_value(start);
        }
        return fit(*stand_in, at, room) &&
               ((type.hints & JSONPLUG_HINT_SELECTIVE) == 0 || is_admitted_number(type, start));
    }

    [[gnu::noinline]] bool is_admitted_number(const jsonplug_type& proxy, Position start) {
        Position at = start;
        const Scalar value = read(at);
        const Scalar number = value.kind == ValueKind::string && is_number(value.text)
                                  ? number_of(value.text).as_integer()
                                  : value.as_integer();
        Digits digits;
        return !number.is_integer || is_admitted(proxy, digits_of(number, digits)) ||
               fail_at_value(start);
    }

    /// For a list, and for a record that is positional.
    [[gnu::noinline]] bool fit_array(const jsonplug_type& type, Position& at, std::uint32_t room) {
        Container array;
        if (!open(ValueKind::array, at, array, room)) {
            return false;
        }
        const jsonplug_bounds length = length_of(type);
        std::size_t count = 0;
        NextChild next{};
        for (std::string_view key; (next = source_->next(at, array, key)) == NextChild::found;
             ++count) {
            if (count == length.max.natural) {
                return fail_at_value(at);
            }
            if (!(type.kind == JSONPLUG_KIND_LIST
                      ? fit(*type.as.list.element, at, room - 1)
                      : fit_field(type.as.record.fields[count], at, room - 1))) {
                return false;
            }
        }
        return close(next, count >= length.min.natural, at, room);
    }

    [[gnu::noinline]] bool fit_map(const jsonplug_type& type, Position& at, std::uint32_t room) {
        Container object;
        if (!open(ValueKind::object, at, object, room)) {
            return false;
        }
        const bool is_bounded = has_feature(type, JSONPLUG_FEATURE_BOUNDED);
        std::set<std::string> keys;
        NextChild next{};
        for (std::string_view key; (next = source_->next(at, object, key)) == NextChild::found;) {
            if (is_bounded && keys.emplace(key).second && exceeds_size(type, keys.size())) {
                return fail_at_key(at);
            }
            if (!fit_entry(type, key, at, room - 1)) {
                return false;
            }
        }
        return close(next, !is_bounded || allows_size(type, keys.size()), at, room);
    }

    bool fit_entry(const jsonplug_type& map, std::string_view key, Position& at,
                   std::uint32_t room) {
        return key_fits(*map.as.map.key, key) ? fit(*map.as.map.value, at, room) : fail_at_key(at);
    }

    /// `tag_key` is that of the choice around the record, if any.
    [[gnu::noinline]] bool fit_record(const jsonplug_type& type, Position& at, std::uint32_t room,
                                      jsonplug_chars tag_key) {
        Container object;
        if (!open(ValueKind::object, at, object, room)) {
            return false;
        }
        const Members members{at, object};
        const std::span fields(type.as.record.fields, type.as.record.field_count);
        std::vector<bool>& seen = memory_->seen_fields;
        const std::size_t first = seen.size();
        seen.resize(first + fields.size());

        bool fits = true;
        std::size_t expected = 0;
        NextChild next{};
        for (std::string_view key;
             fits && (next = source_->next(at, object, key)) == NextChild::found;) {
            const jsonplug_field* field = find_field(type, expected, key);
            if (field == nullptr) {
                fits = tag_key.data != nullptr && key == text_of(tag_key)
                           ? skip(at)
                           : fit_other_key(type, key, at, room - 1);
                continue;
            }
            const auto index = static_cast<std::size_t>(field - fields.data());
            const bool is_repeated = seen[first + index];
            seen[first + index] = !is_absent(*field, at);
            expected = index + 1;
            fits = !has_flag(*field, JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)
                       ? fit_field(*field, at, room - 1)
                   : is_repeated ? skip(at)
                                 : fit_sibling(type, *field, members, at, room - 1);
        }

        bool is_whole = true;
        for (std::size_t index = 0; fits && index < fields.size(); ++index) {
            is_whole = is_whole && (seen[first + index] || !must_be_present(fields[index]));
        }
        seen.resize(first);
        return fits && close(next, is_whole, at, room);
    }

    bool fit_field(const jsonplug_field& field, Position& at, std::uint32_t room) {
        if (is_absent(field, at)) {
            return skip(at);
        }
        return has_flag(field, JSONPLUG_FIELD_WRITE_ONLY) ? skip(at) : fit(*field.type, at, room);
    }

    bool fit_other_key(const jsonplug_type& record, std::string_view key, Position& at,
                       std::uint32_t room) {
        if (const jsonplug_field* keeper = record.as.record.unknown_keys) {
            return fit_entry(*keeper->type, key, at, room);
        }
        ++skipped_keys_;
        return may_skip_unknown(record, refuses_unknown_keys_) ? skip(at) : fail_at_key(at);
    }

    // Content without a usable tag is skipped. The fault then shows at the tag, or at the end.
    [[gnu::noinline]] bool fit_sibling(const jsonplug_type& record, const jsonplug_field& field,
                                       const Members& members, Position& at, std::uint32_t room) {
        if (has_flag(field, JSONPLUG_FIELD_TAG)) {
            return alternative_at(*field.type, at) != nullptr ? skip(at) : fail_at_value(at);
        }
        const TagKey key{text_of(record.as.record.fields[field.partner].name),
                         has_feature(record, JSONPLUG_FEATURE_ANY_KEY_CASE)};
        const auto tag = find_tag(*source_, members.at, members.object, key);
        const jsonplug_alternative* chosen = tag ? alternative_at(*field.type, *tag) : nullptr;
        return chosen != nullptr ? fit_content(*chosen, at, room) : skip(at);
    }

    bool fit_content(const jsonplug_alternative& chosen, Position& at, std::uint32_t room) {
        return chosen.tag.data != nullptr ? fit(*chosen.type, at, room) : skip(at);
    }

    [[gnu::noinline]] bool fit_tagged(const jsonplug_type& choice, Position& at,
                                      std::uint32_t room) {
        if (source_->peek(at) == ValueKind::null && untagged_null_of(choice) != nullptr) {
            return skip(at);
        }
        const Position start = at;
        Container object;
        if (!open(ValueKind::object, at, object, room)) {
            return false;
        }
        if (has_feature(choice, JSONPLUG_FEATURE_TAG_AS_KEY)) {
            return fit_only_member(choice, at, object, room);
        }
        const jsonplug_chars tag_key = choice.as.choice.tag_key;
        const auto tag = find_tag(*source_, at, object, {text_of(tag_key)});
        at = start;
        if (!tag) {
            return skip(at) && close(NextChild::none, false, at, room);
        }
        const jsonplug_alternative* chosen = alternative_at(choice, *tag);
        if (chosen == nullptr || chosen->tag.data == nullptr) {
            return chosen != nullptr ? skip(at) : fail_at_value(*tag);
        }
        const jsonplug_type* record = chosen->type;
        while (record != nullptr && record->kind == JSONPLUG_KIND_PROXY) {
            record = stand_in_of(*record);
        }
        return record != nullptr && record->kind == JSONPLUG_KIND_RECORD
                   ? fit_record(*record, at, room, tag_key)
                   : fail_at_value(at);
    }

    bool fit_only_member(const jsonplug_type& choice, Position& at, Container& object,
                         std::uint32_t room) {
        std::string_view key;
        if (const NextChild first = source_->next(at, object, key); first != NextChild::found) {
            return close(first, false, at, room);
        }
        const jsonplug_alternative* chosen = alternative_named(choice, key);
        if (chosen == nullptr) {
            return fail_at_key(at);
        }
        if (!fit_content(*chosen, at, room - 1)) {
            return false;
        }
        const NextChild second = source_->next(at, object, key);
        return second == NextChild::found ? fail_at_key(at) : close(second, true, at, room);
    }

    // Where the kind of the value selects, at most one alternative fits, so this serves too.
    [[gnu::noinline]] bool fit_untagged(const jsonplug_type& choice, Position& at,
                                        std::uint32_t room) {
        const ValueKind kind = source_->peek(at);
        const bool is_worth_keeping = kind == ValueKind::array || kind == ValueKind::object;
        const std::size_t offset = source_->offset(at);
        const Verdict* known = is_worth_keeping ? memory_->find(offset, choice) : nullptr;
        const Verdict verdict = known != nullptr ? *known : try_alternatives(choice, at, room);
        if (known == nullptr && is_worth_keeping) {
            memory_->add(offset, choice, verdict);
        }
        at = verdict.end;
        skipped_keys_ += verdict.skipped_keys;
        reach_ = verdict.reach;
        return verdict.fits;
    }

    Verdict try_alternatives(const jsonplug_type& choice, Position start, std::uint32_t room) {
        const std::size_t skipped_before = skipped_keys_;
        Verdict best;
        for (std::size_t index = 0; index < choice.as.choice.alternative_count; ++index) {
            Position at = start;
            skipped_keys_ = 0;
            if (fit(*choice.as.choice.alternatives[index].type, at, room)) {
                if (!best.fits || skipped_keys_ < best.skipped_keys) {
                    best = {index, true, skipped_keys_, at};
                }
                if (best.skipped_keys == 0) {
                    break;
                }
            } else if (!best.fits && (index == 0 || reach_ > best.reach)) {
                best = {index, false, 0, start, reach_};
            }
        }
        skipped_keys_ = skipped_before;
        return best;
    }

    const jsonplug_type* stand_in_of(const jsonplug_type& proxy) {
        const jsonplug_type* stand_in = proxy.as.proxy.stand_in;
        if (has_feature(proxy, JSONPLUG_FEATURE_LATE_BOUND)) {
            if constexpr (requires { source_->stand_in_of(proxy); }) {
                return source_->stand_in_of(proxy);
            } else {
                is_undecided_ = true;
                return nullptr;
            }
        }
        return stand_in;
    }

    [[gnu::noinline]] const jsonplug_alternative* alternative_at(const jsonplug_type& choice,
                                                                 Position tag) {
        Digits digits;
        const auto text = tag_text(choice, read(tag), digits);
        return text ? alternative_named(choice, *text) : nullptr;
    }

    bool is_absent(const jsonplug_field& field, Position at) {
        return has_flag(field, JSONPLUG_FIELD_NULL_AS_ABSENT) &&
               source_->peek(at) == ValueKind::null;
    }

    Scalar read(Position& at) { return read_scalar(*source_, at); }

    bool skip(Position& at) {
        const Position start = at;
        return source_->skip(at) || fail_at_value(start);
    }

    bool open(ValueKind kind, Position& at, Container& container, std::uint32_t room) {
        const Position start = at;
        return (room > 0 && source_->peek(at) == kind && source_->open(at, container)) ||
               fail_at_value(start);
    }

    bool close(NextChild next, bool is_whole, Position at, std::uint32_t room) {
        if (next == NextChild::invalid) {
            // The parser will refuse the document there, whichever alternative reads it.
            reach_ = {SIZE_MAX, 0};
        } else if (!is_whole) {
            reach_ = {source_->offset(at), std::int64_t{room} - UINT32_MAX - 2};
        }
        return next == NextChild::none && is_whole;
    }

    bool fail_at_value(Position at) {
        reach_ = {source_->offset(at), 0};
        return false;
    }

    bool fail_at_key(Position value) {
        reach_ = {source_->offset(value), -1};
        return false;
    }

    Source* source_;
    ShapeMemory<Position>* memory_;
    bool refuses_unknown_keys_;
    bool is_undecided_ = false;
    /// Of the alternative that is being tried.
    std::size_t skipped_keys_ = 0;
    /// Of the latest failure.
    Reach reach_;
};

} // namespace jsonplug::detail
