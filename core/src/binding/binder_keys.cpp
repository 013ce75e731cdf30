#include "binding/binder.hpp"
#include "binding/expectations.hpp"

#include <jsonplug/common/bounds.hpp>
#include <jsonplug/common/lookup.hpp>

// The binder's handling of keys: the fields of records, and the entries of maps.
namespace jsonplug::detail {

inline std::uint64_t& Binder::word_of(std::size_t field) noexcept {
    return field < 64 ? top_->seen : seen_[top_->first_word + field / 64 - 1];
}

inline bool Binder::is_seen(std::size_t field) noexcept {
    return ((word_of(field) >> (field % 64)) & 1U) != 0;
}

inline void Binder::set_seen(std::size_t field, bool seen) noexcept {
    const std::uint64_t bit = std::uint64_t{1} << (field % 64);
    std::uint64_t& word = word_of(field);
    word = seen ? word | bit : word & ~bit;
}

/// A member's value is ignored, unless its key finds it a place.
inline bool Binder::begin_member() {
    Frame& frame = *top_;
    if (!frame.is_object() || frame.due.type != nullptr) {
        return out_of_order();
    }
    ++frame.count;
    frame.due = frame.mode == Mode::document_object ? Slot{frame.type, nullptr} : ignored;
    return true;
}

jsonplug_flow Binder::on_key(std::string_view key) {
    if (!begin_member()) {
        return JSONPLUG_STOP;
    }
    const Frame& frame = *top_;
    bool is_taken = true;
    if (frame.mode == Mode::record) [[likely]] {
        is_taken = field_key(key);
    } else if (frame.mode == Mode::map) {
        is_taken = map_key({frame.type, frame.object}, key);
    } else if (frame.mode == Mode::document_object) {
        is_taken = added_to_document(document_builder_.key(key), key);
    } else if (frame.mode == Mode::keyed) {
        is_taken = tag_key(key);
    } else if (frame.mode == Mode::tagged) {
        // Looking ahead for the tag may have made it a record, with this as its first key.
        is_taken = undecided_key(key) && (frame.mode != Mode::record || field_key(key));
    }
    return !is_taken                         ? JSONPLUG_STOP
           : frame.due.type == &ignored_type ? JSONPLUG_SKIP
                                             : JSONPLUG_CONTINUE;
}

jsonplug_flow Binder::on_integer_key(std::string_view digits) {
    if (top_->mode != Mode::document_object) {
        return on_key(digits);
    }
    return begin_member() && added_to_document(document_builder_.integer_key(digits), digits);
}

bool Binder::open_record(Slot slot) {
    top_->mode = Mode::record;
    top_->type = slot.type;
    top_->object = slot.object;
    const jsonplug_record_type& record = slot.type->as.record;
    for (std::size_t covered = 64; covered < record.field_count; covered += 64) {
        seen_.push_back(0);
    }
    if (record.unknown_keys != nullptr) {
        record.unknown_keys->type->as.map.clear(member_of(slot.object, *record.unknown_keys));
    }
    return true;
}

bool Binder::close_record() {
    const jsonplug_record_type& record = top_->type->as.record;
    const bool all_seen =
        record.field_count < 64 && top_->seen == (std::uint64_t{1} << record.field_count) - 1;
    if ((!all_seen && !restore_fields(0)) ||
        (record.unknown_keys != nullptr && !close_map(*record.unknown_keys->type)) ||
        !check_record()) {
        return false;
    }
    seen_.resize(top_->first_word);
    while (!settled_.empty() && settled_.back().depth == depth()) {
        settled_.pop_back();
    }
    return true;
}

/// Deals with the fields from `first` on that the document left out.
bool Binder::restore_fields(std::size_t first) {
    const bool is_positional = top_->mode == Mode::positional;
    const auto fields = fields_of(*top_->type);
    for (std::size_t index = first; index < fields.size(); ++index) {
        const jsonplug_field& field = fields[index];
        if (!is_positional) {
            if (is_seen(index)) {
                continue;
            }
            // A read that goes on after this fault must not find it again.
            set_seen(index, true);
        }
        if (must_be_present(field)) {
            return refuse(is_positional ? wrong_length(*top_->type, first)
                                        : missing_field(view(field.name)));
        }
        if (!restore_absent(field, member_of(top_->object, field))) {
            return descriptor_failed();
        }
    }
    return true;
}

/// Before a null: if its field takes null for absence, the null itself is ignored.
bool Binder::take_null_as_absent() {
    Frame& frame = *top_;
    const bool is_position =
        frame.mode == Mode::positional && frame.due.type == nullptr && frame.count < frame.size;
    const bool is_due = frame.due.type != nullptr && frame.due.type != &ignored_type;
    const jsonplug_field* field = is_position ? &fields_of(*frame.type)[frame.count]
                                  : is_due    ? frame.field
                                              : nullptr;
    if (field == nullptr || !has_flag(*field, JSONPLUG_FIELD_NULL_AS_ABSENT) ||
        (is_position && must_be_present(*field))) {
        return true;
    }
    frame.count += is_position ? 1 : 0;
    frame.due = ignored;
    if (must_be_present(*field)) {
        set_seen(frame.next_field - 1, false);
        return true;
    }
    return restore_absent(*field, member_of(frame.object, *field)) || descriptor_failed();
}

bool Binder::check_record() {
    const Frame& frame = *top_;
    return !has(*frame.type, JSONPLUG_FEATURE_CHECKED) || frame.faults_before != faults_ ||
           jsonplug_extras(frame.type)->check(frame.object) || descriptor_failed();
}

[[gnu::always_inline]] inline bool Binder::field_key(std::string_view key) {
    Frame& frame = *top_;
    const auto fields = fields_of(*frame.type);
    std::uint32_t index = frame.next_field;
    if (index >= fields.size() || !is_same_name(view(fields[index].name), key)) {
        index = field_named(*frame.type, key);
        if (index == no_index) {
            return other_key(key);
        }
    }
    const jsonplug_field& field = fields[index];
    frame.next_field = index + 1;
    frame.field = &field;
    const bool is_repeated = is_seen(index);
    set_seen(index, true);
    if (is_repeated && !may_repeat(field, options_.refuse_repeated_keys)) {
        return refuse(repeated_key(key));
    }
    if (has_flag(field, JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) {
        return sibling_key(field, is_repeated);
    }
    if (!has_flag(field, JSONPLUG_FIELD_WRITE_ONLY)) {
        frame.due = {field.type, member_of(frame.object, field)};
    }
    return true;
}

bool Binder::other_key(std::string_view key) {
    Frame& frame = *top_;
    frame.field = nullptr;
    if (frame.choice != nullptr && key == view(frame.choice->as.choice.tag_key)) {
        return inner_tag_key(key);
    }
    if (const jsonplug_field* keeper = frame.type->as.record.unknown_keys) {
        return map_key({keeper->type, member_of(frame.object, *keeper)}, key);
    }
    return may_skip_unknown(*frame.type, options_.refuse_unknown_keys) ||
           refuse(unknown_key(*frame.type, key));
}

bool Binder::map_key(Slot map, std::string_view key) {
    bool is_repeated = false;
    void* value = map.type->as.map.insert(map.object, key.data(), key.size(), &is_repeated);
    if (value == nullptr) {
        rethrow_held_exception();
        return refuse(unknown_name(*map.type->as.map.key, key));
    }
    top_->due = {map.type->as.map.value, value};
    if (is_repeated) {
        return !options_.refuse_repeated_keys || refuse(repeated_key(key));
    }
    ++top_->size;
    return !has(*map.type, JSONPLUG_FEATURE_BOUNDED) || !exceeds_size(*map.type, top_->size) ||
           refuse(wrong_size(*map.type, top_->size));
}

bool Binder::close_map(const jsonplug_type& map) {
    return !has(map, JSONPLUG_FEATURE_BOUNDED) || allows_size(map, top_->size) ||
           refuse(wrong_size(map, top_->size));
}

} // namespace jsonplug::detail
