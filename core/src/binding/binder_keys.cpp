#include "binding/binder.hpp"

#include "binding/expectations.hpp"
#include "types/integers.hpp"

#include <jsonplug/detail/describe.hpp>
#include <jsonplug/value.hpp>

// The binder's handling of keys: fields, map entries, and the tags of variants.
namespace jsonplug::detail {
namespace {

std::uint32_t alternative_for(const jsonplug_type& choice, std::string_view tag) {
    const std::uint32_t index = details_of(choice).find(tag);
    return index == no_index ? details_of(choice).fallback_alternative : index;
}

/// What is left inside nullables and stand-ins.
const jsonplug_type& innermost(const jsonplug_type& type) {
    const jsonplug_type* inner = type.kind == JSONPLUG_KIND_NULLABLE ? type.as.nullable.target
                                 : type.kind == JSONPLUG_KIND_PROXY  ? type.as.proxy.stand_in
                                                                     : nullptr;
    return inner != nullptr ? innermost(*inner) : type;
}

std::uint32_t alternative_for(const jsonplug_type& choice, Token token, const Number* number) {
    const TypeDetails& details = details_of(choice);
    const auto by = [&](Token kind) {
        return details.alternative_by_token[static_cast<std::size_t>(kind)];
    };
    if (number == nullptr) {
        return by(token);
    }
    const std::uint32_t integer = by(Token::integer);
    const std::uint32_t real = by(Token::real);
    if (integer == no_index || real == no_index) {
        return std::min(integer, real);
    }
    const jsonplug_type& integer_type = innermost(*details.alternatives[integer].type);
    const bool is_integer = integer_type.kind == JSONPLUG_KIND_INTEGER ? fits(integer_type, *number)
                                                                       : number->is_integer();
    return is_integer ? integer : real;
}

} // namespace

inline std::uint64_t& Binder::word_of(std::size_t bit) noexcept {
    return bit < 64 ? top_->seen : seen_[top_->first_word + bit / 64 - 1];
}

inline bool Binder::is_marked(std::size_t bit) noexcept {
    return ((word_of(bit) >> (bit % 64)) & 1U) != 0;
}

/// Answers whether the bit was set already.
inline bool Binder::mark(std::size_t bit) noexcept {
    const bool was_marked = is_marked(bit);
    word_of(bit) |= std::uint64_t{1} << (bit % 64);
    return was_marked;
}

jsonplug_flow Binder::on_key(std::string_view key) {
    Frame& frame = *top_;
    if (!frame.is_object() || frame.due.type != nullptr) {
        return out_of_order();
    }
    ++frame.count;
    frame.due = ignored;
    const bool taken = frame.mode == Mode::record ? field_key(key)
                       : frame.mode == Mode::map  ? map_key({frame.type, frame.object}, key)
                                                 : frame.mode != Mode::tagged || undecided_key(key);
    return !taken                            ? JSONPLUG_STOP
           : frame.due.type == &ignored_type ? JSONPLUG_SKIP
                                             : JSONPLUG_CONTINUE;
}

bool Binder::open_record(Slot slot) {
    top_->mode = Mode::record;
    top_->type = slot.type;
    top_->object = slot.object;
    const jsonplug_record_type& record = slot.type->as.record;
    // A sibling tag has a second bit, set once it has selected its alternative.
    const std::size_t bits =
        record.field_count * (has(*slot.type, JSONPLUG_FEATURE_SIBLING_TAGS) ? 2 : 1);
    for (std::size_t covered = 64; covered < bits; covered += 64) {
        seen_.push_back(0);
    }
    if (record.unknown_keys != nullptr) {
        record.unknown_keys->type->as.map.clear(member_of(slot.object, *record.unknown_keys));
    }
    return true;
}

bool Binder::close_record() {
    const std::size_t count = top_->type->as.record.field_count;
    const bool all_seen = count < 64 && top_->seen == (std::uint64_t{1} << count) - 1;
    if (!all_seen && !restore_fields(0)) {
        return false;
    }
    seen_.resize(top_->first_word);
    return true;
}

/// Deals with the fields from `first` on that the document left out.
bool Binder::restore_fields(std::size_t first) {
    const bool positional = top_->mode == Mode::positional;
    const auto fields = fields_of(*top_->type);
    for (std::size_t index = first; index < fields.size(); ++index) {
        const jsonplug_field& field = fields[index];
        if (!positional && is_marked(index)) {
            continue;
        }
        if (is_required(field)) {
            return refuse(positional ? wrong_length(*top_->type, first)
                                     : missing_field(view(field.name)));
        }
        if (field.restore != nullptr && !field.restore(member_of(top_->object, field))) {
            return descriptor_failed();
        }
    }
    return true;
}

[[gnu::always_inline]] inline bool Binder::field_key(std::string_view key) {
    Frame& frame = *top_;
    const auto fields = fields_of(*frame.type);
    std::uint32_t index = frame.next_field;
    if (index >= fields.size() || !is_same_name(view(fields[index].name), key)) {
        index = details_of(*frame.type).find(key);
        if (index == no_index) {
            return other_key(key);
        }
    }
    frame.next_field = index + 1;
    const jsonplug_field& field = fields[index];
    const bool repeated = mark(index);
    if (repeated && (options_.refuse_repeated_keys || (field.flags & JSONPLUG_FIELD_TAG) != 0)) {
        return refuse(repeated_key(key));
    }
    if ((field.flags & (JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) != 0) {
        return sibling_key(index, repeated);
    }
    if ((field.flags & JSONPLUG_FIELD_WRITE_ONLY) == 0) {
        frame.due = {field.type, member_of(frame.object, field)};
    }
    return true;
}

bool Binder::other_key(std::string_view key) {
    const Frame& frame = *top_;
    if (frame.choice != nullptr && key == view(frame.choice->as.choice.tag_key)) {
        return inner_tag_key(key);
    }
    if (const jsonplug_field* keeper = frame.type->as.record.unknown_keys) {
        return map_key({keeper->type, member_of(frame.object, *keeper)}, key);
    }
    if (options_.refuse_unknown_keys || has(*frame.type, JSONPLUG_FEATURE_REFUSES_UNKNOWN)) {
        return refuse(unknown_key(*frame.type, key));
    }
    return true;
}

bool Binder::map_key(Slot map, std::string_view key) {
    bool repeated = false;
    void* value = map.type->as.map.insert(map.object, key.data(), key.size(), &repeated);
    if (value == nullptr) {
        rethrow_held_exception();
        return refuse(unknown_name(*map.type->as.map.key, key));
    }
    top_->due = {map.type->as.map.value, value};
    return !repeated || !options_.refuse_repeated_keys || refuse(repeated_key(key));
}

bool Binder::inner_tag_key(std::string_view key) {
    top_->due = {&tag_type, nullptr};
    return !std::exchange(top_->tag_seen, true) || refuse(repeated_key(key));
}

// Where looking ahead finds no usable tag, the content is passed over. The fault then shows by
// itself, at its own place in the document.
bool Binder::undecided_key(std::string_view key) {
    const Frame& frame = *top_;
    const std::string_view tag_key = view(frame.choice->as.choice.tag_key);
    if (key == tag_key) {
        return inner_tag_key(key);
    }
    if (frame.count > 1) {
        return true;
    }
    const auto tag = seek(*(top_ - 1)).tag_inside(tag_key);
    if (!tag || alternative_for(*frame.choice, *tag) == no_index) {
        return true;
    }
    return decide_inner(*tag) && (frame.mode != Mode::record || field_key(key));
}

bool Binder::sibling_key(std::uint32_t index, bool repeated) {
    Frame& frame = *top_;
    const auto fields = fields_of(*frame.type);
    const jsonplug_field& field = fields[index];
    if ((field.flags & JSONPLUG_FIELD_TAG) != 0) {
        frame.due = {&tag_type, const_cast<jsonplug_field*>(&field)};
        return true;
    }
    Slot variant{field.type, member_of(frame.object, field)};
    const std::size_t selected = fields.size() + field.partner;
    if (!is_marked(selected)) {
        const auto tag =
            repeated ? std::nullopt : seek(frame).tag_after(view(fields[field.partner].name));
        if (!tag || alternative_for(*field.type, *tag) == no_index) {
            return true;
        }
        if (Slot chosen = variant; !select_by_tag(chosen, *tag)) {
            return false;
        }
        mark(selected);
    }
    std::size_t active = 0;
    void* held = const_cast<void*>(field.type->as.choice.active(variant.object, &active));
    frame.due = active == details_of(*field.type).fallback_alternative
                    ? Slot{&type_of<RawJson>().descriptor(), &as<Unknown>(held).body}
                    : Slot{field.type->as.choice.alternatives[active].type, held};
    return true;
}

/// A sibling tag comes with its field; an inner tag has none. Either may have been seen ahead.
bool Binder::on_tag(const jsonplug_field* field, std::string_view tag) {
    const Frame& frame = *top_;
    if (field == nullptr) {
        return frame.type != frame.choice || decide_inner(tag);
    }
    const auto fields = fields_of(*frame.type);
    Slot variant{field->type, member_of(frame.object, *field)};
    return mark(fields.size() + static_cast<std::size_t>(field - fields.data())) ||
           select_by_tag(variant, tag);
}

bool Binder::decide_inner(std::string_view tag) {
    Frame& frame = *top_;
    Slot chosen{frame.choice, frame.object};
    if (!select_by_tag(chosen, tag)) {
        return false;
    }
    if (details_of(*frame.choice).find(tag) != no_index) {
        return open_record(chosen);
    }
    as<Unknown>(chosen.object).body.text = seek(*(top_ - 1)).value();
    frame.type = &ignored_type;
    return true;
}

bool Binder::select_by_tag(Slot& slot, std::string_view tag) {
    const jsonplug_type& choice = *slot.type;
    const std::uint32_t index = alternative_for(choice, tag);
    if (index == no_index) {
        return refuse(unknown_name(choice, tag));
    }
    if (!select(slot, index)) {
        return false;
    }
    if (index == details_of(choice).fallback_alternative) {
        as<Unknown>(slot.object).tag = tag;
    }
    return true;
}

/// Leaves the slot as it is where the token selects nothing.
bool Binder::select_by_token(Slot& slot, Token token, const Number* number) {
    const jsonplug_type& choice = *slot.type;
    if (!has(choice, JSONPLUG_FEATURE_DYNAMIC)) {
        const bool awaits_tag = choice.as.choice.tag_key.data != nullptr && token != Token::null;
        const std::uint32_t index = awaits_tag ? no_index : alternative_for(choice, token, number);
        return index == no_index || select(slot, index);
    }
    auto& value = as<Value>(slot.object);
    if (token == Token::array) {
        slot = {details_of(choice).dynamic_array,
                &(value.is_array() ? value : value = Array()).array()};
    } else if (token == Token::object) {
        slot = {details_of(choice).dynamic_object,
                &(value.is_object() ? value : value = Object()).object()};
    }
    return true;
}

bool Binder::select(Slot& slot, std::uint32_t index) {
    const jsonplug_choice_type& choice = slot.type->as.choice;
    slot = {choice.alternatives[index].type, choice.select(slot.object, index)};
    return slot.object != nullptr || descriptor_failed();
}

} // namespace jsonplug::detail
