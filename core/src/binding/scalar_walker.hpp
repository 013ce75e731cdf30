#pragma once

#include "binding/expectations.hpp"
#include "binding/walk_trail.hpp"
#include "types/type_details.hpp"

#include <jsonplug/common/bounds.hpp>
#include <jsonplug/value.hpp>

#include <cmath>

namespace jsonplug::detail {

/// The walker's part for values that hold no others. The rest recurses once for each level, so
/// these functions, which need much stack, are kept out of line.
///
/// An `Output` has EventSink's functions, and:
///
///     static constexpr bool checks_utf8; // Its `string` and `key` refuse what is not UTF-8.
///     static constexpr bool has_forms;   // It has TapeBuilder's events for binary formats.
///     std::optional<Fault> check_raw(std::string_view json, std::uint32_t room);
///     bool raw_has_tag(std::string_view json, const jsonplug_type& choice, std::string_view tag);
template <class Output> class ScalarWalker : public WalkTrail {
protected:
    ScalarWalker(Output& output, std::uint32_t max_depth, WalkerScratch& scratch)
        : output_(&output), scratch_(&scratch), max_depth_(max_depth) {}

    bool boolean(const jsonplug_type& type, const void* object) {
        return output_->boolean(has(type, JSONPLUG_FEATURE_CONSTANT)
                                    ? jsonplug_extras(&type)->constant->number.natural != 0
                                    : load<bool>(object));
    }

    [[gnu::noinline]] bool integer(const jsonplug_type& type, const void* object) {
        const bool is_constant = has(type, JSONPLUG_FEATURE_CONSTANT);
        object = is_constant ? &jsonplug_extras(&type)->constant->number : object;
        if (has(type, JSONPLUG_FEATURE_BOUNDED) && !is_within_bounds(type, object)) {
            return refuse_number(type, object);
        }
        const bool is_signed = is_signed_integer(type);
        const std::uint64_t bits = is_signed ? static_cast<std::uint64_t>(load_signed(type, object))
                                             : load_unsigned(type, object);
        const auto as_signed = static_cast<std::int64_t>(bits);
        if (has(type, JSONPLUG_FEATURE_QUOTED)) {
            Digits digits;
            return output_->string(
                digits_of(Scalar::of_integer(is_signed && as_signed < 0, bits), digits));
        }
        if constexpr (Output::has_forms) {
            if (!is_constant && highest(type) > INT32_MAX && (is_signed || as_signed >= 0)) {
                return output_->wide_int64(as_signed);
            }
        }
        return is_signed ? output_->int64(as_signed) : output_->uint64(bits);
    }

    [[gnu::noinline]] bool real(const jsonplug_type& type, const void* object) {
        const bool is_float = type.size == sizeof(float);
        const double exact = is_float ? load<float>(object) : load<double>(object);
        if (!std::isfinite(exact)) {
            return refuse_real(exact);
        }
        if (has(type, JSONPLUG_FEATURE_BOUNDED) && !is_within_bounds(type, object)) {
            return refuse_number(type, object);
        }
        const bool is_quoted = has(type, JSONPLUG_FEATURE_QUOTED);
        if constexpr (Output::has_forms) {
            if (is_float && !is_quoted) {
                return output_->real32(load<float>(object));
            }
        }
        const double shown = is_float ? widen(load<float>(object)) : exact;
        Digits digits;
        return is_quoted ? output_->string({digits, format_real(shown, digits)})
                         : output_->real(shown);
    }

    [[gnu::noinline]] bool text(const jsonplug_type& type, const void* object) {
        // An output that can encode bytes itself spares a copy of their text.
        if constexpr (requires { output_->base64({}); }) {
            if ((type.hints & JSONPLUG_HINT_HAS_FORM) != 0 &&
                jsonplug_extras(&type)->form->meaning == JSONPLUG_FORM_BYTES &&
                !has(type, JSONPLUG_FEATURE_BOUNDED)) {
                return output_->base64(view(jsonplug_extras(&type)->form->view_bytes(object)));
            }
        }
        const jsonplug_chars chars = has(type, JSONPLUG_FEATURE_CONSTANT)
                                         ? jsonplug_extras(&type)->constant->text
                                     : type.as.text.view != nullptr ? type.as.text.view(object)
                                                                    : formatted(type, object);
        if (chars.data == nullptr) {
            return refuse_textless(type);
        }
        const std::string_view content = view(chars);
        if (has(type, JSONPLUG_FEATURE_BOUNDED) && !allows_text_size(type, content)) {
            return check_utf8(content) && refuse_length(type, count_characters(content));
        }
        if constexpr (Output::has_forms) {
            if ((type.hints & JSONPLUG_HINT_HAS_FORM) != 0) {
                return text_with_form(*jsonplug_extras(&type)->form, object, content);
            }
        }
        return has(type, JSONPLUG_FEATURE_RAW) ? raw(content) : string(content);
    }

    bool string(std::string_view content) {
        if constexpr (Output::checks_utf8) {
            return output_->string(content) || check_utf8(content);
        } else {
            return check_utf8(content) && output_->string(content);
        }
    }

    bool key(std::string_view content, [[maybe_unused]] bool is_integer = false) {
        if constexpr (Output::has_forms) {
            if (is_integer) {
                return output_->integer_key(content);
            }
        }
        if constexpr (Output::checks_utf8) {
            return output_->key(content) || check_utf8(content);
        } else {
            return check_utf8(content) && output_->key(content);
        }
    }

    [[gnu::noinline]] bool raw(std::string_view json) {
        const std::optional<Fault> fault = output_->check_raw(json, max_depth_ - depth_);
        if (!fault) {
            return output_->raw(json);
        }
        return fault->code == ErrorCode::too_deep ? refuse_depth(max_depth_) : refuse(*fault);
    }

    [[gnu::noinline]] bool tag(const jsonplug_type& choice, std::string_view name) {
        if (!has(choice, JSONPLUG_FEATURE_INTEGER_TAGS)) {
            return string(name);
        }
        const Number number = classify_number(name);
        if (!is_number(name) || !number.scalar().is_integer) {
            return refuse_digits(name);
        }
        return number.form == Number::Form::natural
                   ? output_->uint64(number.bits)
                   : output_->int64(static_cast<std::int64_t>(number.bits));
    }

    [[gnu::noinline]] bool dynamic_scalar(const Value::Storage& any) {
        if (const auto* content = std::get_if<std::string>(&any)) {
            return string(*content);
        }
        if (const auto* whole = std::get_if<std::int64_t>(&any)) {
            return output_->int64(*whole);
        }
        if (const auto* natural = std::get_if<std::uint64_t>(&any)) {
            return output_->uint64(*natural);
        }
        if (const auto* fraction = std::get_if<double>(&any)) {
            return finite(*fraction);
        }
        if (const auto* big = std::get_if<BigInteger>(&any)) {
            return is_integer_text(big->digits) ? output_->raw(big->digits)
                                                : refuse_digits(big->digits);
        }
        const auto* truth = std::get_if<bool>(&any);
        return truth != nullptr ? output_->boolean(*truth) : output_->null();
    }

    [[gnu::noinline]] bool tape_scalar(TapeNode node) {
        if constexpr (Output::has_forms) {
            if (node.has_form() || node.kind() == JSONPLUG_NODE_FLOAT ||
                node.kind() == JSONPLUG_NODE_INT64) {
                return output_->copy(node);
            }
        }
        switch (node.kind()) {
        case JSONPLUG_NODE_NULL:
            return output_->null();
        case JSONPLUG_NODE_FALSE:
        case JSONPLUG_NODE_TRUE:
            return output_->boolean(node.kind() == JSONPLUG_NODE_TRUE);
        case JSONPLUG_NODE_INT64:
            return output_->int64(node.int64());
        case JSONPLUG_NODE_UINT64:
            return output_->uint64(node.uint64());
        case JSONPLUG_NODE_DOUBLE:
        case JSONPLUG_NODE_FLOAT:
            return finite(node.real());
        case JSONPLUG_NODE_STRING:
            return string(node.text());
        case JSONPLUG_NODE_BIG_INTEGER:
            return output_->raw(node.text());
        default:
            const std::optional<Fault> fault = unreadable_fault(node);
            return fault ? refuse(*fault) : output_->string(node.form_text());
        }
    }

    Output* output_;
    WalkerScratch* scratch_;
    std::uint32_t max_depth_;
    std::uint32_t depth_ = 0;

private:
    bool finite(double value) {
        return std::isfinite(value) ? output_->real(value) : refuse_real(value);
    }

    jsonplug_chars formatted(const jsonplug_type& type, const void* object) {
        std::string& buffer = scratch_->text;
        std::size_t size = 0;
        while ((size = type.as.text.format(object, buffer.data(), buffer.size())) > buffer.size()) {
            if (size == SIZE_MAX) {
                return {};
            }
            buffer.resize(size);
        }
        return {buffer.data(), size};
    }

    bool text_with_form(const jsonplug_text_form& form, const void* object,
                        std::string_view content) {
        if (form.view_bytes != nullptr) {
            return output_->bytes(form.meaning, view(form.view_bytes(object)));
        }
        jsonplug_instant instant{};
        return form.view_instant != nullptr && form.view_instant(object, &instant)
                   ? output_->instant(instant)
                   : string(content);
    }
};

} // namespace jsonplug::detail
