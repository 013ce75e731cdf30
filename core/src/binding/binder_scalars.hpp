#pragma once

#include "binding/binder.hpp"
#include "binding/expectations.hpp"
#include "text/wording.hpp"
#include "types/integers.hpp"

#include <jsonplug/common/shape_scalars.hpp>
#include <jsonplug/value.hpp>

#include <cmath>

// The binder's storing of scalars. Only binder.cpp includes it, so that it is inlined there.
namespace jsonplug::detail {

/// The only choice that a scalar can still face after unwrapping.
inline Value* dynamic_value(const jsonplug_type& type, void* object) noexcept {
    return has(type, JSONPLUG_FEATURE_DYNAMIC) ? static_cast<Value*>(object) : nullptr;
}

inline bool Binder::store_boolean(Slot slot, bool truth) {
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_BOOL && has(type, JSONPLUG_FEATURE_CONSTANT)) {
        return equals_constant(type, {.kind = ValueKind::boolean, .truth = truth}) ||
               refuse(wrong_constant(type, truth ? "true" : "false"));
    }
    if (type.kind == JSONPLUG_KIND_BOOL) {
        store(slot.object, truth);
    } else if (Value* value = dynamic_value(type, slot.object)) {
        *value = truth;
    } else if (type.kind == JSONPLUG_KIND_DOCUMENT) {
        return added_to_document(document_builder_.boolean(truth));
    } else if (&type != &ignored_type) {
        return refuse_token(Token::boolean);
    }
    return true;
}

[[gnu::always_inline]] inline bool Binder::store_number(Slot slot, const Number& number) {
    const jsonplug_type& type = *slot.type;
    const bool is_plain = (type.kind == JSONPLUG_KIND_INTEGER || type.kind == JSONPLUG_KIND_REAL) &&
                          !has(type, JSONPLUG_FEATURE_BOUNDED | JSONPLUG_FEATURE_CONSTANT);
    return is_plain ? store_plain_number(slot, number)
                    : &type == &ignored_type || store_other_number(slot, number);
}

inline bool Binder::store_plain_number(Slot slot, const Number& number) {
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_REAL) {
        if (type.size == sizeof(float)) {
            return store_float(slot, number);
        }
        const double value = number.to_double();
        store(slot.object, value);
        return std::isfinite(value) || refuse(unfit_number(type, number));
    }
    Number integer{number.form, number.bits};
    if (!number.is_integer()) {
        if (const double value = number.to_double(); is_exactly_whole(value)) {
            integer = Number::of(static_cast<std::int64_t>(value));
        }
    }
    store_integer(type, slot.object, integer);
    return fits(type, integer) || refuse(unfit_number(type, number));
}

[[gnu::noinline]] inline bool Binder::store_float(Slot slot, const Number& number) {
    float value = 0;
    if (number.form == Number::Form::natural) {
        value = static_cast<float>(number.bits);
    } else if (number.form == Number::Form::negative) {
        value = static_cast<float>(static_cast<std::int64_t>(number.bits));
    } else if (!number.text.empty()) {
        value = parse_float(number.text);
    } else {
        value = may_round_twice(number.real) ? parse_float(seek(*top_).digits())
                                             : static_cast<float>(number.real);
    }
    store(slot.object, value);
    return std::isfinite(value) || refuse(unfit_number(*slot.type, number));
}

[[gnu::noinline]] inline bool Binder::store_other_number(Slot slot, const Number& number) {
    const jsonplug_type& type = *slot.type;
    const Token token = number.is_integer() ? Token::integer : Token::real;
    if (type.kind == JSONPLUG_KIND_INTEGER && has(type, JSONPLUG_FEATURE_CONSTANT)) {
        return equals_constant(type, number.scalar()) ||
               refuse(wrong_constant(type, spelling_of(number)));
    }
    if (type.kind == JSONPLUG_KIND_INTEGER || type.kind == JSONPLUG_KIND_REAL) {
        return store_plain_number(slot, number) &&
               (is_within_bounds(type, slot.object) ||
                refuse(out_of_bounds(type, spelling_of(number))));
    }
    if (&type == &tag_type) {
        return on_tag(number.scalar(), token);
    }
    Value* value = dynamic_value(type, slot.object);
    if (value == nullptr && type.kind != JSONPLUG_KIND_DOCUMENT) {
        return refuse_token(token);
    }
    const auto keep = [&](auto content, auto to_document) {
        if (value == nullptr) {
            return added_to_document((document_builder_.*to_document)(content));
        }
        *value = content;
        return true;
    };
    switch (number.form) {
    case Number::Form::natural:
        return keep(number.bits, &TapeBuilder::uint64);
    case Number::Form::negative:
        return keep(static_cast<std::int64_t>(number.bits), &TapeBuilder::int64);
    case Number::Form::big:
        if (value == nullptr) {
            return added_to_document(document_builder_.number(number.text));
        }
        *value = BigInteger{std::string(number.text)};
        return true;
    default:
        const double real = number.to_double();
        return std::isfinite(real) ? keep(real, &TapeBuilder::real)
                                   : refuse(unfit_number(type, number));
    }
}

[[gnu::always_inline]] inline bool Binder::assign_text(Slot slot, std::string_view text) {
    if (!slot.type->as.text.assign(slot.object, text.data(), text.size())) [[unlikely]] {
        rethrow_held_exception();
        return refuse(unknown_name(*slot.type, text));
    }
    return true;
}

[[gnu::always_inline]] inline bool Binder::store_string(Slot slot, std::string_view text) {
    const bool is_plain = slot.type->kind == JSONPLUG_KIND_TEXT && slot.type->features == 0;
    return is_plain ? assign_text(slot, text)
                    : slot.type == &ignored_type || store_other_string(slot, text);
}

[[gnu::noinline]] inline bool Binder::store_other_string(Slot slot, std::string_view text) {
    const jsonplug_type& type = *slot.type;
    if (Value* value = dynamic_value(type, slot.object)) {
        *value = text;
        return true;
    }
    if (type.kind == JSONPLUG_KIND_DOCUMENT) {
        return added_to_document(document_builder_.string(text));
    }
    if (&type == &tag_type) {
        return on_tag(Scalar::of_string(text), Token::string);
    }
    if (type.kind != JSONPLUG_KIND_TEXT) {
        return has(type, JSONPLUG_FEATURE_QUOTED) && is_number(text)
                   ? store_number(slot, classify_number(text))
                   : refuse_token(Token::string, text);
    }
    if (has(type, JSONPLUG_FEATURE_CONSTANT)) {
        return equals_constant(type, Scalar::of_string(text)) ||
               refuse(wrong_constant(type, in_quotes(text)));
    }
    if (has(type, JSONPLUG_FEATURE_BOUNDED) && !allows_text_size(type, text)) {
        return refuse(wrong_size(type, count_characters(text)));
    }
    return assign_text(slot, text);
}

} // namespace jsonplug::detail
