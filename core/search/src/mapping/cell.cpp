#include "mapping/cell.hpp"

#include <jsonplug/codec/values.hpp>
#include <jsonplug/serializer.hpp>

#include <new>

namespace jsonplug::search::detail {

namespace {

Wide integer_of(const codec::Node& type, const void* object) {
    const codec::Integer value = codec::load_integer(type, object);
    return value.negative ? Wide{static_cast<std::int64_t>(value.bits())} : Wide{value.magnitude};
}

std::string text_of(const codec::Node& type, const void* object) {
    const codec::TextFunctions& functions = type.text;
    if (functions.view != nullptr) {
        if (const codec::Text chars = functions.view(object); chars.data != nullptr) {
            return {chars.data, chars.size};
        }
    } else if (const std::size_t size = functions.format(object, nullptr, 0); size != SIZE_MAX) {
        std::string text(size, '\0');
        functions.format(object, text.data(), size);
        return text;
    }
    fail_conversion(concat("this value of ", Type(type).name(), " has no text"));
}

Wide seconds_of(const codec::Node& type, const void* time) {
    jsonplug_instant instant{};
    if (!type.text.form->view_instant(time, &instant)) {
        fail_conversion("the time is out of range");
    }
    if (instant.nanoseconds != 0) {
        refuse("a column keeps whole seconds, and would cut the time's fraction");
    }
    return instant.seconds;
}

void fill_scalar(Cell& cell, const codec::Node& type, const void* object) {
    if (cell.shape == Shape::boolean) {
        cell.integer = codec::load<bool>(object) ? 1 : 0;
    } else if (cell.shape == Shape::integer) {
        cell.integer =
            type.kind == codec::Kind::text ? seconds_of(type, object) : integer_of(type, object);
    } else if (cell.shape == Shape::real) {
        cell.real = codec::load_real(type, object);
    } else {
        cell.text = text_of(type, object);
        if (!is_utf8(cell.text)) {
            refuse("the text is not valid UTF-8");
        }
    }
}

void fill(Cell& cell, const codec::Node& declared, const void* object,
          const JsonObjectSerializer& serializer, Bounds bounds) {
    const codec::Node& type = for_writing(declared);
    if (type.is_constant) {
        cell = constant_cell(type);
    } else if (type.kind == codec::Kind::nullable) {
        const void* const target = type.nullable.get(object);
        cell.is_null = target == nullptr;
        // What a getter lends is a nullable too, but one that cannot be emptied.
        cell.is_nullable = cell.is_nullable || cell.is_null || type.nullable.reset != nullptr;
        if (target != nullptr) {
            fill(cell, *type.inner, target, serializer, bounds);
        }
    } else if (is_wrapper(type)) {
        const StandIn stand_in(*type.inner);
        if (!with_context([&](codec::Context& context) {
                return type.proxy.store(object, stand_in.get(), context, type);
            })) {
            fail_conversion("the converter refused the value");
        }
        fill(cell, *type.inner, stand_in.get(), serializer, bounds);
    } else if (cell.shape == Shape::list || cell.shape == Shape::json) {
        serializer.serialize(Type(type), object, cell.text);
    } else {
        fill_scalar(cell, type, object);
        if (bounds == Bounds::enforced) {
            check_bounds(type, object, cell.text);
        }
    }
}

} // namespace

const codec::Node* plan_for(const codec::Node& type, Use use) noexcept {
    const codec::Node& plan = use == Use::write    ? for_writing(type)
                              : use == Use::create ? for_creating(type)
                                                   : type;
    return (use == Use::write ? type.is_writable : plan.is_readable) ? &plan : nullptr;
}

bool is_wrapper(const codec::Node& type) noexcept {
    return type.kind == codec::Kind::nullable ||
           (type.kind == codec::Kind::proxy && !type.is_late_bound);
}

const codec::Node& stored_type(const codec::Node& type) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
    return is_wrapper(type) ? stored_type(*type.inner) : type;
}

bool is_nullable(const codec::Node& type) {
    return type.kind == codec::Kind::nullable || type.kind == codec::Kind::null ||
           (is_wrapper(type) && is_nullable(*type.inner));
}

bool has_converter(const codec::Node& type) {
    return type.kind == codec::Kind::proxy || (is_wrapper(type) && has_converter(*type.inner));
}

Shape shape_of(const codec::Node& type, Place place) {
    const codec::Node& stored = stored_type(type);
    if (place == Place::in_json && stored.is_quoted) {
        return Shape::json;
    }
    switch (stored.kind) {
    case codec::Kind::boolean:
        return Shape::boolean;
    case codec::Kind::integer:
        return Shape::integer;
    case codec::Kind::real:
        return Shape::real;
    case codec::Kind::text:
        return is_timestamp(stored, place) ? Shape::integer : Shape::text;
    case codec::Kind::list:
        return Shape::list;
    default:
        return Shape::json;
    }
}

bool is_timestamp(const codec::Node& type, Place place) {
    return place == Place::column && type.kind == codec::Kind::text && type.text.form != nullptr &&
           type.text.form->meaning == JSONPLUG_FORM_TIME;
}

bool holds_floats(const codec::Node& type) {
    const codec::Node& stored = stored_type(type);
    const codec::Node& value =
        stored.kind == codec::Kind::list ? stored_type(*stored.inner) : stored;
    return value.kind == codec::Kind::real && value.size == sizeof(float);
}

std::string_view describe(Shape shape) {
    switch (shape) {
    case Shape::boolean:
        return "a boolean";
    case Shape::integer:
        return "an integer";
    case Shape::real:
        return "a real number";
    case Shape::text:
        return "text";
    case Shape::list:
        return "a list";
    case Shape::json:
        return "JSON";
    default:
        return "of unknown type";
    }
}

std::string printed(const Cell& cell) {
    if (cell.shape == Shape::real) {
        return digits_of(cell.real, std::chars_format::fixed, 6);
    }
    return cell.shape == Shape::boolean || cell.shape == Shape::integer
               ? integer_literal(cell.integer)
               : cell.text;
}

Cell to_cell(const codec::Node& type, const void* object, Place place,
             const JsonObjectSerializer& serializer, Bounds bounds) {
    Cell cell{shape_of(type, place)};
    fill(cell, type, object, serializer, bounds);
    return cell;
}

Cell constant_cell(const codec::Node& type) {
    const codec::Item& value = type.constant;
    Cell cell{shape_of(type, Place::column)};
    if (cell.shape == Shape::text) {
        cell.text = value.view();
    } else {
        cell.integer = value.is_negative() ? Wide{static_cast<std::int64_t>(value.bits())}
                                           : Wide{value.number};
    }
    return cell;
}

void check_bounds(const codec::Node& type, const void* object, std::string_view text) {
    if (!type.is_bounded) {
        return;
    }
    const auto& [min, max] = type.bounds;
    const auto spelt = [&](const codec::Bound& bound) {
        return type.kind == codec::Kind::real ? printed({.shape = Shape::real, .real = bound.real})
               : type.is_signed               ? std::to_string(bound.integer)
                                              : std::to_string(bound.natural);
    };
    const bool is_text = type.kind == codec::Kind::text;
    if (is_text ? !codec::allows_text_size(type, text) : !codec::is_within_bounds(type, object)) {
        fail_conversion(concat("the member's rules allow only ", spelt(min), " to ", spelt(max),
                               is_text ? " characters" : ""));
    }
}

StandIn::StandIn(const codec::Node& type)
    : type_(type), object_(::operator new(type.size, std::align_val_t{type.alignment})) {
    if (codec::Context context; !type.construct(object_, context)) {
        ::operator delete(object_, std::align_val_t{type.alignment});
        std::rethrow_exception(context.exception ? context.exception
                                                 : std::make_exception_ptr(std::bad_alloc()));
    }
}

StandIn::~StandIn() {
    type_.destroy(object_);
    ::operator delete(object_, std::align_val_t{type_.alignment});
}

void fail_conversion(const std::string& reason) {
    throw ConversionError(reason);
}

void rethrow_for_column(SearchErrorCode code, std::string_view context, std::string_view column,
                        bool is_secret) {
    constexpr std::string_view untold =
        "the value does not fit; it is secret, so nothing is told of it";
    const auto fault = [&](std::string_view reason, std::string_view inside, bool may_tell = true) {
        return SearchError(code, concat(context, ": ", is_secret && may_tell ? untold : reason),
                           concat("/", column, is_secret ? "" : inside));
    };
    try {
        throw;
    } catch (const SearchError& error) {
        // The client's own reasons tell of a value only in digits.
        throw fault(error.reason, error.path,
                    error.reason.find_first_of("0123456789") != std::string::npos);
    } catch (const Error& error) {
        throw fault(error.reason, error.path);
    } catch (const ConversionError& error) {
        throw fault(error.what(), "");
    }
}

} // namespace jsonplug::search::detail
