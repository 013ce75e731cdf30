#include "types/scalars.hpp"

#include "text/non_finite.hpp"
#include "text/numbers.hpp"
#include "text/untyped.hpp"
#include "types/spellings.hpp"

#include <jsonplug/codec/staging.hpp>
#include <jsonplug/detail/text_functions.hpp>

namespace jsonplug::detail {
namespace {

/// Whether the shortest spelling of a real has the value of an integer.
template <class Real> bool holds(Real real, const Number& integer) {
    char own[longest_number];
    const std::optional<Integer> small = integer.as_integer();
    std::string_view digits =
        small ? std::string_view(own, format_integer(*small, own)) : integer.text;
    char shortest[longest_number];
    char* const end =
        std::to_chars(shortest, std::end(shortest), real, std::chars_format::scientific).ptr;
    digits = digits.substr(0, std::max<std::size_t>(digits.find_last_not_of('0') + 1, 1));
    return digits ==
           std::string_view(shortest, std::remove(shortest, std::find(shortest, end, 'e'), '.'));
}

template <class Real> Loss loss_in(Real real, const Number& number, const Call& call) {
    constexpr Loss rounded =
        std::is_same_v<Real, float> ? Loss::rounded_to_float : Loss::rounded_to_double;
    if (number.is_integer()) {
        return holds(real, number) ? Loss::other_kind : rounded;
    }
    if (is_long_real(number)) {
        return rounded;
    }
    // A format's float is an exact number, and not a short way to write its digits.
    const double given = number.to_double();
    return std::is_same_v<Real, double> || widen(static_cast<float>(real)) == given ||
                   (!call.is_json && real == given)
               ? Loss::none
               : rounded;
}

float to_float(const Number& number) {
    if (const std::optional<Integer> integer =
            number.is_integer() ? number.as_integer() : std::nullopt) {
        return static_cast<float>(integer->magnitude) *
               (std::signbit(number.to_double()) ? -1.0F : 1.0F);
    }
    char digits[longest_number];
    return parse_float(!number.text.empty()
                           ? number.text
                           : std::string_view(digits, format_real(number.real, digits)));
}

template <class Real>
Judgement store_real(const Node& type, Real real, const Number& number, void* object,
                     const Call& call) {
    if (!std::isfinite(real) || (type.is_bounded && !allows_real(type, real))) {
        return {std::isfinite(real) ? Flaw::out_of_bounds : Flaw::unfit_number};
    }
    if (object == nullptr) {
        return {Flaw::none, loss_in(real, number, call)};
    }
    store(object, real);
    return {};
}

Judgement store_number(const Node& type, const Number& number, void* object, Call& call) {
    if (type.kind == Kind::real) {
        const double value = number.to_double();
        if (number.text.empty()) {
            call.doubts |= (value == 0 ? doubt::sign_of_zero : 0) |
                           (object == nullptr && !number.is_integer() ? doubt::digits : 0);
        }
        if (type.size == sizeof(double) || !std::isfinite(value)) {
            return store_real(type, value, number, object, call);
        }
        // Some backends know only the double, so that alone decides between alternatives.
        if (object == nullptr || (!number.is_integer() && !may_round_twice(value))) {
            return store_real(type, static_cast<float>(value), number, object, call);
        }
        return call.is_json && number.text.empty() && !number.is_integer()
                   ? Judgement{Flaw::needs_text}
                   : store_real(type, to_float(number), number, object, call);
    }
    const std::optional<Integer> integer = whole_number(number, call);
    const Loss loss = number.is_integer() ? Loss::none : Loss::other_kind;
    if (type.is_constant) {
        const bool is_equal = integer && integer->magnitude == type.constant.number &&
                              integer->negative == type.constant.is_negative();
        return {is_equal ? Flaw::none : Flaw::wrong_constant};
    }
    if (!integer || integer->magnitude >
                        (integer->negative ? Integer::of(lowest(type)).magnitude : highest(type))) {
        return {Flaw::unfit_number};
    }
    std::uint64_t judged = 0;
    object = object != nullptr ? object : &judged;
    store_bits(type.size, object, integer->bits());
    return {!type.is_bounded || is_within_bounds(type, object) ? Flaw::none : Flaw::out_of_bounds,
            loss};
}

/// For NaN or infinity.
Judgement store_non_finite(const Node& type, double value, void* object, Loss loss) {
    if (type.is_bounded && !allows_real(type, value)) {
        return {Flaw::out_of_bounds};
    }
    if (object != nullptr) {
        type.size == sizeof(float) ? store(object, static_cast<float>(value))
                                   : store(object, value);
    }
    return {Flaw::none, loss};
}

Flaw flaw_unless(bool is_stored) {
    return is_stored ? Flaw::none : Flaw::thrown;
}

Judgement store_decimal(const Node& type, const Item& item, void* object, Call& call) {
    const bool is_text = item.kind == JSONPLUG_ITEM_TEXT;
    const bool is_number_in_quotes =
        is_text && (type.is_quoted || !is_long_integer(type)) && is_number(item.view());
    if (!item.is_number() && !is_number_in_quotes) {
        return {Flaw::mismatch};
    }
    if (is_non_finite(item)) {
        return {Flaw::unfit_number};
    }
    char buffer[longest_number];
    const std::string_view digits =
        item.kind == JSONPLUG_ITEM_INTEGER
            ? std::string_view(buffer, format_integer({item.number, item.is_negative()}, buffer))
        : item.is_real() ? std::string_view(buffer, format_real(item.real, buffer))
                         : item.view();
    if (is_long_integer(type)) {
        std::array<std::uint64_t, 2> judged{};
        const bool fits = type.text.assign(object != nullptr ? object : &judged, digits.data(),
                                           digits.size(), call);
        if (object == nullptr) {
            call.drop_refusal();
        }
        return {flaw_unless(fits), is_integer_text(digits) ? Loss::none : Loss::other_kind};
    }
    return {flaw_unless(object == nullptr ||
                        type.text.assign(object, digits.data(), digits.size(), call)),
            is_text && !type.is_quoted                      ? Loss::other_form
            : !item.is_decimal() && is_integer_text(digits) ? Loss::other_kind
                                                            : Loss::none};
}

Flaw store_own_form(const Node& type, const Item& item, void* object, Call& call) {
    const Form& form = *type.text.form;
    if (item.kind == JSONPLUG_ITEM_TIME) {
        return item.is_in_calendar() ? flaw_unless(form.assign_instant(object, item.instant, call))
                                     : Flaw::unreadable;
    }
    return flaw_unless((item.kind == JSONPLUG_ITEM_TIME_TEXT
                            ? type.text.assign
                            : form.assign_bytes)(object, item.text.data, item.text.size, call));
}

/// A text takes a time or an identifier as the text that JSON has for it, but bytes only as bytes.
Judgement store_text(const Node& type, const Item& item, void* object, Call& call) {
    const std::uint32_t meaning = type.text.form != nullptr ? type.text.form->meaning : 0;
    if (meaning != 0 && item.meaning() == meaning && !type.is_bounded) {
        return {store_own_form(type, item, object, call)};
    }
    if (item.kind == JSONPLUG_ITEM_BYTES && !type.is_bounded &&
        (meaning == JSONPLUG_FORM_UUID || meaning == JSONPLUG_FORM_OBJECT_ID)) {
        return {store_own_form(type, item, object, call), Loss::other_form};
    }
    const bool is_text = item.kind == JSONPLUG_ITEM_TEXT;
    if (!is_text && (item.meaning() == 0 ||
                     (item.kind == JSONPLUG_ITEM_BYTES && meaning != JSONPLUG_FORM_BYTES))) {
        return {Flaw::mismatch};
    }
    const Text text = is_text ? Text(item.view()) : call.spell(item);
    if (!is_text && !text.exists()) {
        return {Flaw::unreadable};
    }
    const bool has_own_form = meaning != 0 && (call.forms >> meaning & 1U) != 0;
    const Loss loss =
        !is_text || (item.is_local() ? meaning < JSONPLUG_FORM_LOCAL_TIME : has_own_form)
            ? Loss::other_form
            : Loss::none;
    if (type.is_constant) {
        return {text.view() == type.constant.view() ? Flaw::none : Flaw::wrong_constant, loss};
    }
    if (type.is_bounded && !allows_text_size(type, text)) {
        return {Flaw::wrong_size};
    }
    return {flaw_unless(object == nullptr || type.text.assign(object, text.data, text.size, call)),
            loss};
}

/// Only its own functions know which values a selective type takes, so they get an object to fill.
Judgement judge_selective(const Node& type, const Item& item, Call& call) {
    const Temporary object(call, type);
    Judgement judgement{Flaw::thrown};
    if (object.get() != nullptr && type.kind == Kind::text) {
        judgement = store_text(type, item, object.get(), call);
    } else if (std::uint64_t number = 0; object.get() != nullptr) {
        judgement = store_scalar(*type.inner, item, &number, call);
        if (judgement.flaw == Flaw::none && !type.proxy.load(object.get(), &number, call, type)) {
            judgement = {Flaw::thrown};
        }
    }
    call.drop_refusal();
    return judgement;
}

Judgement store_typed(const Node& type, const Item& item, void* object, Call& call) {
    if (object == nullptr && type.is_selective) {
        return judge_selective(type, item, call);
    }
    switch (type.kind) {
    case Kind::null:
        return {item.kind == JSONPLUG_ITEM_NULL ? Flaw::none : Flaw::mismatch};
    case Kind::boolean:
        if (item.kind != JSONPLUG_ITEM_BOOLEAN) {
            return {Flaw::mismatch};
        }
        if (object != nullptr && !type.is_constant) {
            store(object, item.number != 0);
        }
        return {type.is_constant && item.number != type.constant.number ? Flaw::wrong_constant
                                                                        : Flaw::none};
    case Kind::real:
        if (is_non_finite(item)) {
            return store_non_finite(type, item.real, object, Loss::none);
        }
        if (item.kind == JSONPLUG_ITEM_TEXT && call.non_finite == NonFinite::text) {
            if (const auto word = find_non_finite(item.view()); word && word->text == item.view()) {
                return store_non_finite(type, word->value, object, Loss::other_form);
            }
        }
        [[fallthrough]];
    case Kind::integer:
        return item.is_number() ||
                       (type.is_quoted && item.kind == JSONPLUG_ITEM_TEXT && is_number(item.view()))
                   ? store_number(type, Number::of(item), object, call)
                   : Judgement{Flaw::mismatch};
    case Kind::decimal:
        return store_decimal(type, item, object, call);
    case Kind::text:
        return store_text(type, item, object, call);
    default:
        return {Flaw::mismatch};
    }
}

JSONPLUG_NOINLINE Judgement store_spelling(const Node& type, const Item& item, void* object,
                                           Call& call) {
    std::string digits;
    const Item taken = as_taken_by(&type, item, digits);
    if (taken.kind == Item::fault_kind) {
        return {Flaw::unfit_number};
    }
    Judgement judgement = store_typed(type, taken, object, call);
    if (item.kind == JSONPLUG_ITEM_TEXT) {
        judgement.loss = Loss::other_form;
    } else if (object == nullptr && usual_item(item.view(), digits).kind != taken.kind) {
        const bool has_units = taken.kind != JSONPLUG_ITEM_NUMBER && taken.is_number();
        judgement.loss = std::max(judgement.loss, has_units ? Loss::other_form : Loss::retyped);
    }
    return judgement;
}

} // namespace

Judgement store_scalar(const Node& type, const Item& item, void* object, Call& call) {
    return type.kind != Kind::proxy && is_spelling(&type, item)
               ? store_spelling(type, item, object, call)
               : store_typed(type, item, object, call);
}

std::optional<Integer> whole_number(const Number& number, Call& call) noexcept {
    call.doubts |= number.text.empty() && !number.is_integer() ? doubt::fraction : 0;
    return number.as_integer();
}

Item number_for_format(const Item& item, bool has_decimals) noexcept {
    const Number number = Number::of(item);
    if (item.kind == JSONPLUG_ITEM_BIG_INTEGER ||
        (has_decimals && (item.is_decimal() || is_long_real(number)))) {
        return item;
    }
    if (number.is_integer()) {
        return number.form == Number::Form::big
                   ? Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, item.view())
               : number.bits == 0 ? Item::integer(0)
                                  : Item::integer_of(item.view());
    }
    const double real = number.to_double();
    char shortest[longest_number];
    const bool is_held =
        std::isfinite(real) && !is_long_real(number) &&
        (!item.is_decimal() ||
         ExactNumber({shortest, format_real(real, shortest)}) == ExactNumber(item.view()));
    return is_held ? Item::double_real(real) : Item::fault({});
}

bool is_same_scalar(const Item& a, const Item& b) noexcept {
    if (!a.is_number() || !b.is_number()) {
        return a.kind == b.kind && a.kind != JSONPLUG_ITEM_FOREIGN &&
               (a.begins_container() || (a.number == b.number && a.view() == b.view() &&
                                         a.instant.seconds == b.instant.seconds &&
                                         a.instant.nanoseconds == b.instant.nanoseconds));
    }
    const Number first = Number::of(a);
    const Number second = Number::of(b);
    if (first.is_integer() != second.is_integer()) {
        return false;
    }
    if (!first.text.empty() && !second.text.empty()) {
        return ExactNumber(first.text) == ExactNumber(second.text);
    }
    return first.form == second.form && first.bits == second.bits &&
           first.to_double() == second.to_double();
}

Text spell(const Item& item, std::string& buffer) {
    const auto formatted = [&](auto format) {
        const std::size_t size = format(buffer.data(), 0);
        buffer.resize(std::max(buffer.size(), size + text_padding));
        return Text(buffer.data(), format(buffer.data(), size));
    };
    switch (item.kind) {
    case JSONPLUG_ITEM_BIG_INTEGER:
    case JSONPLUG_ITEM_NUMBER:
        return !(item.kind == JSONPLUG_ITEM_NUMBER ? is_number : is_integer_text)(item.view())
                   ? Text()
                   : formatted([&](char* text, std::size_t room) {
                         return std::max(item.view().copy(text, room), item.text.size);
                     });
    case JSONPLUG_ITEM_BYTES:
        return formatted([&](char* text, std::size_t room) {
            return format_base64(item.text.data, item.text.size, text, room);
        });
    case JSONPLUG_ITEM_UUID:
    case JSONPLUG_ITEM_OBJECT_ID:
        return item.text.size != (item.kind == JSONPLUG_ITEM_UUID ? 16 : 12)
                   ? Text()
                   : formatted([&](char* text, std::size_t room) {
                         return format_identifier(
                             item.meaning(), reinterpret_cast<const std::uint8_t*>(item.text.data),
                             text, room);
                     });
    case JSONPLUG_ITEM_TIME:
        if (!item.is_in_calendar()) {
            return {};
        }
        buffer.resize(std::max(buffer.size(), 2 * text_padding));
        return {buffer.data(), format_date_time(item.instant, buffer.data(), buffer.size())};
    case JSONPLUG_ITEM_TIME_TEXT:
        return spell(Item::time(parse_date_time(item.view())), buffer);
    default:
        return {};
    }
}

} // namespace jsonplug::detail
