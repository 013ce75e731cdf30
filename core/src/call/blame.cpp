#include "call/expectations.hpp"
#include "call/workspace.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "types/scalars.hpp"
#include "types/type_plan.hpp"

#include <jsonplug/detail/guarded.hpp>

// Why a value cannot be written. The writer only stops, and core then has a look.
namespace jsonplug::detail {
namespace {

std::optional<Mistake> unwritable_item(const Item& item) {
    const std::size_t at =
        item.kind == JSONPLUG_ITEM_TEXT ? find_invalid_utf8(item.view()) : std::string_view::npos;
    if (at == std::string_view::npos) {
        return unreadable_item(item);
    }
    return Mistake{ErrorCode::invalid_encoding,
                   "expected UTF-8, found the byte " + visible(item.view().substr(at, 1)) +
                       " at offset " + std::to_string(at) + " of the text"};
}

Mistake textless(const Node& type) {
    if (plan_of(type).most_bytes != 0) {
        return {ErrorCode::invalid_value,
                "the array of characters has other bytes after its first NUL; fill its rest with "
                "NULs, or use std::byte"};
    }
    return plan_of(type).is_enum
               ? Mistake{ErrorCode::unknown_value,
                         "this value of " + std::string(type.name) + " has no name"}
               : Mistake{ErrorCode::out_of_range, "expected a valid date or time in the years 0000 "
                                                  "to 9999, in whole nanoseconds"};
}

Item number_in(const Node& type, const void* object) {
    if (type.kind == Kind::integer) {
        const Integer value = load_integer(type, object);
        return Item::integer(value.magnitude, value.negative ? JSONPLUG_ITEM_IS_NEGATIVE : 0);
    }
    const double value = load_real(type, object);
    return Item::double_real(
        type.size == sizeof(float) && std::isfinite(value) ? widen(load<float>(object)) : value);
}

/// The digits of a number that is a whole one of 64 bits.
std::optional<std::string> tag_digits(const Item& item) {
    const std::optional<Integer> integer =
        item.is_number() ? Number::of(item).as_integer() : std::nullopt;
    char digits[longest_number];
    return integer ? std::optional(std::string(digits, format_integer(*integer, digits)))
                   : std::nullopt;
}

} // namespace

/// It does not look inside a container, whose children are blamed by themselves.
std::optional<Mistake> Workspace::mistake_in(const Node& declared, const void* object) {
    const Node& type = for_writing(declared);
    if (type.is_constant) {
        return std::nullopt;
    }
    switch (type.kind) {
    case Kind::nullable:
        object = target_of(type, object);
        return object != nullptr ? mistake_in(*type.inner, object) : std::nullopt;
    case Kind::choice: {
        std::size_t index = 0;
        object = type.choice.active(object, &index, *this);
        return object != nullptr ? mistake_in(*type.alternatives[index].node, object)
                                 : Mistake{ErrorCode::invalid_value,
                                           "the variant has lost its value to an exception"};
    }
    case Kind::integer:
    case Kind::real:
        if (type.decimals >= 0 && is_json) {
            const Item rounded = Item::double_real(load_rounded(type, object));
            return allows_rounded(type, rounded.real)
                       ? unwritable_item(rounded)
                       : unexpected_value({Flaw::out_of_bounds, &type, rounded});
        }
        return type.is_bounded && !is_within_bounds(type, object)
                   ? unexpected_value({Flaw::out_of_bounds, &type, number_in(type, object)})
                   : unwritable_item(number_in(type, object));
    case Kind::decimal:
        return is_long_integer(type) ? std::nullopt
                                     : unwritable_item(Item::decimal(type.text.view(object)));
    case Kind::text: {
        const Text text = type.text.view != nullptr ? type.text.view(object) : format(type, object);
        if (plan_of(type).is_wide_text && !replaces_invalid_text &&
            find_invalid_utf8(text) != std::string_view::npos) {
            return Mistake{ErrorCode::invalid_encoding,
                           "the wide string has half of a surrogate pair, or a unit past U+10FFFF"};
        }
        const std::optional<Mistake> mistake =
            text.exists() ? unwritable_item(Item::string(text)) : textless(type);
        return mistake || allows_text_size(type, text)
                   ? mistake
                   : unexpected_value({Flaw::wrong_size, &type, Item::string(text)});
    }
    default:
        return std::nullopt;
    }
}

void Workspace::blame(const Node& node, const void* object) noexcept {
    guarded(*this, [&] {
        if (std::optional<Mistake> mistake =
                has_stopped() ? std::nullopt : mistake_in(node, object)) {
            refuse(*std::move(mistake));
        }
    });
}

Item Workspace::number_for_format(const Item& number) noexcept {
    const Item held =
        detail::number_for_format(number, is_json || (forms >> JSONPLUG_FORM_DECIMAL & 1U) != 0);
    if (held.kind == JSONPLUG_ITEM_FAULT) {
        guarded(*this, [&] {
            refuse({ErrorCode::out_of_range,
                    "out of range: expected a number that fits a double, found " +
                        described_number(number.view())});
        });
    }
    return held;
}

void Workspace::blame(const Item& item) noexcept {
    guarded(*this, [&] {
        if (std::optional<Mistake> mistake = has_stopped() ? std::nullopt : unwritable_item(item)) {
            refuse(*std::move(mistake));
        }
    });
}

Mistake Workspace::word_for_writing(const Fault& fault) {
    switch (fault.flaw) {
    case Flaw::too_deep:
        return {ErrorCode::too_deep, too_deep(max_depth).reason + "; do pointers form a cycle?"};
    case Flaw::textless_key:
        return textless(fault.node->kind == Kind::proxy ? *fault.node->inner : *fault.node);
    case Flaw::known_key:
        return {ErrorCode::repeated_key, "the member for unknown keys holds a known one"};
    case Flaw::keyless_group:
        return {ErrorCode::invalid_value,
                "the flattened " + std::string(fault.node->name) +
                    " has no key to write, so it would read back as an empty optional"};
    case Flaw::refused:
        return {fault.count == JSONPLUG_REFUSAL_TYPE_MISMATCH  ? ErrorCode::type_mismatch
                : fault.count == JSONPLUG_REFUSAL_OUT_OF_RANGE ? ErrorCode::out_of_range
                                                               : ErrorCode::invalid_value,
                visible(fault.found.view())};
    case Flaw::bad_value: {
        const Error error =
            check_json(fault.found.view(), static_cast<std::uint32_t>(fault.count)).error();
        return {error.code, "the raw JSON is invalid at offset " + std::to_string(error.offset) +
                                ": " + error.reason};
    }
    default:
        return unexpected_value(fault);
    }
}

bool Workspace::has_tag(Text json, const Node& choice, std::string_view tag) {
    const bool is_object =
        put_on_tape(json, Limits::highest_max_depth) && TapeNode(tape.words).kind() == node::object;
    const std::optional<TapeNode> found =
        is_object ? find_member(TapeNode(tape.words), choice.tag_key.text) : std::nullopt;
    return found &&
           (choice.has_integer_tags ? tag_digits(found->item()) == tag
                                    : found->kind() == node::string && found->text() == tag);
}

Item Workspace::tag_of_unknown(const Node& choice, const void* unknown) noexcept {
    const auto text_of = [&](const Field& field) {
        return field.node->text.view(field.in(unknown)).view();
    };
    const std::string_view tag = text_of(unknown_tag(choice));
    const auto refused = [&](std::string reason) {
        refuse({ErrorCode::invalid_value, std::move(reason)});
        return Item::fault({});
    };
    return guarded(*this, [&] {
        if (choice.tags.find(Key::of(tag)) != nullptr) {
            return refused("the fallback alternative holds the known tag " + in_quotes(tag));
        }
        if (choice.tagging == Tagging::inner &&
            !has_tag(text_of(unknown_content(choice)), choice, tag)) {
            return refused("the body of the fallback alternative must be an object with its tag " +
                           in_quotes(tag));
        }
        if (!choice.has_integer_tags) {
            return Item::string(tag);
        }
        return is_integer_text(tag) && tag_digits(Item::spelt_number(tag))
                   ? Item::integer_of(tag)
                   : refused("expected the digits of an integer, found " + described_text(tag));
    });
}

} // namespace jsonplug::detail
