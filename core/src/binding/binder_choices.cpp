#include "binding/binder.hpp"
#include "binding/expectations.hpp"
#include "types/integers.hpp"

#include <jsonplug/common/lookup.hpp>
#include <jsonplug/value.hpp>

#include <utility>

// How the binder finds the alternative of a variant: by the value's kind, its shape, or a tag.
//
// A tag may come after the content that it decides, and is then found by looking ahead. Where that
// finds no usable tag, the content is ignored. The fault then shows by itself, at its own place.
namespace jsonplug::detail {
namespace {

std::uint32_t alternative_for(const jsonplug_type& choice, std::string_view tag) {
    const std::uint32_t index = details_of(choice).find(tag);
    return index == no_index ? details_of(choice).fallback_alternative : index;
}

/// The text of a tag that selects an alternative.
std::optional<std::string_view> usable_tag(const jsonplug_type& choice, const Scalar& tag,
                                           Digits& digits) {
    const auto text = tag_text(choice, tag, digits);
    return text && alternative_for(choice, *text) != no_index ? text : std::nullopt;
}

/// What is left inside nullables and stand-ins.
const jsonplug_type& innermost(const jsonplug_type& type) {
    const jsonplug_type* inner = type.kind == JSONPLUG_KIND_NULLABLE ? type.as.nullable.target
                                 : type.kind == JSONPLUG_KIND_PROXY  ? type.as.proxy.stand_in
                                                                     : nullptr;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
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

/// Where the content of the active alternative goes. The one for unknown tags keeps it raw.
TypedPlace content_of(const jsonplug_type& choice, void* variant) {
    std::size_t index = 0;
    void* held = const_cast<void*>(choice.as.choice.active(variant, &index));
    const jsonplug_type& alternative = *alternatives_in(choice)[index].type;
    return index == details_of(choice).fallback_alternative
               ? part_of_fallback(alternative, held, FallbackPart::content)
               : TypedPlace{&alternative, held};
}

} // namespace

/// Leaves the slot as it is where the value's start selects nothing.
bool Binder::select_by_value(Slot& slot, Token token, const Number* number) {
    const jsonplug_type& choice = *slot.type;
    if (has(choice, JSONPLUG_FEATURE_DYNAMIC)) {
        auto& value = *static_cast<Value*>(slot.object);
        if (token == Token::array) {
            slot = {details_of(choice).dynamic_array,
                    &(value.is_array() ? value : value = Array()).array()};
        } else if (token == Token::object) {
            slot = {details_of(choice).dynamic_object,
                    &(value.is_object() ? value : value = Object()).object()};
        }
        return true;
    }
    if (has(choice, JSONPLUG_FEATURE_BY_SHAPE)) {
        return select_by_shape(slot);
    }
    if (holds_its_tag(choice)) {
        const jsonplug_alternative* null =
            token == Token::null ? untagged_null_of(choice) : nullptr;
        return null == nullptr ||
               select(slot, static_cast<std::size_t>(null - choice.as.choice.alternatives));
    }
    const std::uint32_t index = alternative_for(choice, token, number);
    return index == no_index || select(slot, index);
}

// If none fits, the closest is read all the same, so that its error is found and worded as usual.
bool Binder::select_by_shape(Slot& slot) {
    const auto room = static_cast<std::uint32_t>(max_depth_ - depth());
    const auto [index, fits] = seek(*top_).choose(*slot.type, room, options_.refuse_unknown_keys);
    if (!fits) {
        pending_.push_back({slot, nullptr, index, faults_});
        declared_ = alternatives_in(*slot.type)[index].type;
    }
    return select(slot, index);
}

bool Binder::select_by_tag(Slot& slot, std::string_view tag) {
    const jsonplug_type& choice = *slot.type;
    const std::uint32_t index = alternative_for(choice, tag);
    if (index == no_index) {
        return refuse(unknown_name(choice, tag));
    }
    slot = {alternatives_in(choice)[index].type,
            select_tagged(choice.as.choice, slot.object, index, tag)};
    return slot.object != nullptr || descriptor_failed();
}

bool Binder::select(Slot& slot, std::size_t index) {
    const jsonplug_choice_type& choice = slot.type->as.choice;
    slot = {choice.alternatives[index].type, choice.select(slot.object, index)};
    return slot.object != nullptr || descriptor_failed();
}

/// A sibling tag is a field of its record; an inner tag is none.
const jsonplug_type& Binder::choice_of_due_tag() const noexcept {
    return top_->field != nullptr ? *top_->field->type : *top_->choice;
}

/// The value of an inner or a sibling tag. It does nothing if looking ahead has used it already.
bool Binder::on_tag(const Scalar& tag, Token token) {
    Digits digits;
    const auto text = tag_text(choice_of_due_tag(), tag, digits);
    if (!text) {
        return refuse_token(token);
    }
    const Frame& frame = *top_;
    if (frame.field != nullptr) {
        return is_settled(*frame.field) || settle(*frame.field, *text);
    }
    const bool is_decided = frame.type != frame.choice;
    return is_decided || decide_inner(*text);
}

/// The key of `{"Disc": {...}}`.
bool Binder::tag_key(std::string_view key) {
    Frame& frame = *top_;
    if (frame.count > 1) {
        return refuse(second_tag_key(key));
    }
    if (Slot chosen{frame.type, frame.object}; !select_by_tag(chosen, key)) {
        return false;
    }
    const auto [type, object] = content_of(*frame.type, frame.object);
    frame.due = {type, object};
    return true;
}

bool Binder::inner_tag_key(std::string_view key) {
    top_->due = {&tag_type, nullptr};
    return !std::exchange(top_->has_inner_tag, true) || refuse(repeated_key(key));
}

/// A key under an inner tag that has selected no record. The first one looks ahead for the tag.
bool Binder::undecided_key(std::string_view key) {
    const Frame& frame = *top_;
    const std::string_view name = view(frame.choice->as.choice.tag_key);
    if (key == name) {
        return inner_tag_key(key);
    }
    if (frame.count > 1) {
        return true;
    }
    Digits digits;
    const auto tag = usable_tag(*frame.choice, seek(*(top_ - 1)).tag_inside({name}), digits);
    return !tag || decide_inner(*tag);
}

/// Turns the open object into the tag's alternative. That for unknown tags takes it as raw JSON.
bool Binder::decide_inner(std::string_view tag) {
    Frame& frame = *top_;
    const bool is_known = details_of(*frame.choice).find(tag) != no_index;
    Slot chosen{frame.choice, frame.object};
    if (!select_by_tag(chosen, tag)) {
        return false;
    }
    if (!is_known) {
        const auto [type, body] = content_of(*frame.choice, frame.object);
        const std::string_view text = seek(*(top_ - 1)).raw_json();
        frame.type = &ignored_type;
        return type->as.text.assign(body, text.data(), text.size()) || descriptor_failed();
    }
    while (chosen.type->kind == JSONPLUG_KIND_PROXY) {
        if (!unwrap_proxy(chosen)) {
            return false;
        }
        // The stand-in is this object, so it is loaded only when that ends.
        frame.first_pending = pending_.size();
    }
    if (!has_named_fields(*chosen.type)) {
        return refuse(no_room_for_tag(*chosen.type));
    }
    return open_record(chosen);
}

/// The key of a sibling tag, or of the variant that it decides.
bool Binder::sibling_key(const jsonplug_field& field, bool is_repeated) {
    Frame& frame = *top_;
    if (has_flag(field, JSONPLUG_FIELD_TAG)) {
        frame.due = {&tag_type, nullptr};
        return true;
    }
    const jsonplug_field& tag_field = fields_of(*frame.type)[field.partner];
    if (!is_settled(tag_field)) {
        // The first time round found no usable tag either.
        if (is_repeated) {
            return true;
        }
        const TagKey key{view(tag_field.name), has(*frame.type, JSONPLUG_FEATURE_ANY_KEY_CASE)};
        Digits digits;
        const auto tag = usable_tag(*field.type, seek(frame).tag_after(key), digits);
        if (!tag) {
            return true;
        }
        if (!settle(tag_field, *tag)) {
            return false;
        }
    }
    const auto [type, object] = content_of(*field.type, member_of(frame.object, field));
    frame.due = {type, object};
    return true;
}

/// Selects the alternative that a sibling tag names, and notes that until the record ends.
bool Binder::settle(const jsonplug_field& tag_field, std::string_view tag) {
    if (Slot variant{tag_field.type, member_of(top_->object, tag_field)};
        !select_by_tag(variant, tag)) {
        return false;
    }
    settled_.push_back({depth(), &tag_field});
    return true;
}

bool Binder::is_settled(const jsonplug_field& tag_field) const noexcept {
    for (auto settled = settled_.rbegin(); settled != settled_.rend() && settled->depth == depth();
         ++settled) {
        if (settled->tag == &tag_field) {
            return true;
        }
    }
    return false;
}

} // namespace jsonplug::detail
