#include "mapping/cell.hpp"

#include <jsonplug/common/bounds.hpp>
#include <jsonplug/serializer.hpp>

#include <array>
#include <new>

namespace jsonplug::search::detail {

namespace {

namespace core = jsonplug::detail;

Wide integer_of(const jsonplug_type& type, const void* object) {
    return core::is_signed_integer(type) ? Wide{core::load_signed(type, object)}
                                         : Wide{core::load_unsigned(type, object)};
}

std::string text_of(const jsonplug_type& type, const void* object) {
    const jsonplug_text_type& functions = type.as.text;
    if (functions.view != nullptr) {
        if (const jsonplug_chars chars = functions.view(object); chars.data != nullptr) {
            return {chars.data, chars.size};
        }
    } else if (const std::size_t size = functions.format(object, nullptr, 0); size != SIZE_MAX) {
        std::string text(size, '\0');
        functions.format(object, text.data(), size);
        return text;
    }
    fail_conversion(concat("this value of ", Type(type).name(), " has no text"));
}

Wide seconds_of(const jsonplug_type& type, const void* time) {
    jsonplug_instant instant{};
    if (!jsonplug_extras(&type)->form->view_instant(time, &instant)) {
        fail_conversion("the time is out of range");
    }
    if (instant.nanoseconds != 0) {
        refuse("a column keeps whole seconds, and would cut the time's fraction");
    }
    return instant.seconds;
}

void fill_scalar(Cell& cell, const jsonplug_type& type, const void* object) {
    if (cell.shape == Shape::boolean) {
        cell.integer = core::load<bool>(object) ? 1 : 0;
    } else if (cell.shape == Shape::integer) {
        cell.integer =
            type.kind == JSONPLUG_KIND_TEXT ? seconds_of(type, object) : integer_of(type, object);
    } else if (cell.shape == Shape::real) {
        cell.real =
            type.size == sizeof(float) ? core::load<float>(object) : core::load<double>(object);
    } else {
        cell.text = text_of(type, object);
        if (!is_utf8(cell.text)) {
            refuse("the text is not valid UTF-8");
        }
    }
}

void fill(Cell& cell, const jsonplug_type& type, const void* object,
          const JsonObjectSerializer& serializer, Bounds bounds) {
    if (has(type, JSONPLUG_FEATURE_CONSTANT)) {
        cell = constant_cell(type);
    } else if (&stored_type(type) != &type && type.kind == JSONPLUG_KIND_NULLABLE) {
        const void* const target = type.as.nullable.get(object);
        cell.is_null = target == nullptr;
        // What a getter lends is a nullable too, but one that cannot be emptied.
        cell.is_nullable = cell.is_nullable || cell.is_null || type.as.nullable.reset != nullptr;
        if (target != nullptr) {
            fill(cell, *type.as.nullable.target, target, serializer, bounds);
        }
    } else if (&stored_type(type) != &type) {
        const StandIn stand_in(*type.as.proxy.stand_in);
        if (!type.as.proxy.store(object, stand_in.get())) {
            fail_conversion("the converter refused the value");
        }
        fill(cell, *type.as.proxy.stand_in, stand_in.get(), serializer, bounds);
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

const jsonplug_type& stored_type(const jsonplug_type& type) {
    for (const jsonplug_type* inner = &type;;) {
        if (inner->kind == JSONPLUG_KIND_NULLABLE && !has(*inner, JSONPLUG_FEATURE_NULL_ONLY)) {
            inner = inner->as.nullable.target;
        } else if (inner->kind == JSONPLUG_KIND_PROXY &&
                   !has(*inner, JSONPLUG_FEATURE_LATE_BOUND)) {
            inner = inner->as.proxy.stand_in;
        } else {
            return *inner;
        }
    }
}

bool is_nullable(const jsonplug_type& type) {
    return type.kind == JSONPLUG_KIND_NULLABLE ||
           (&stored_type(type) != &type && is_nullable(*type.as.proxy.stand_in));
}

bool has_converter(const jsonplug_type& type) {
    return type.kind == JSONPLUG_KIND_PROXY ||
           (&stored_type(type) != &type && has_converter(*type.as.nullable.target));
}

Shape shape_of(const jsonplug_type& type, Place place) {
    const jsonplug_type& stored = stored_type(type);
    if (place == Place::in_json && has(stored, JSONPLUG_FEATURE_QUOTED)) {
        return Shape::json;
    }
    switch (stored.kind) {
    case JSONPLUG_KIND_BOOL:
        return Shape::boolean;
    case JSONPLUG_KIND_INTEGER:
        return Shape::integer;
    case JSONPLUG_KIND_REAL:
        return Shape::real;
    case JSONPLUG_KIND_TEXT:
        if (has(stored, JSONPLUG_FEATURE_RAW)) {
            return Shape::json;
        }
        return is_timestamp(stored, place) ? Shape::integer : Shape::text;
    case JSONPLUG_KIND_LIST:
        return Shape::list;
    default:
        return Shape::json;
    }
}

bool is_timestamp(const jsonplug_type& type, Place place) {
    return place == Place::column && type.kind == JSONPLUG_KIND_TEXT &&
           (type.hints & JSONPLUG_HINT_HAS_FORM) != 0 &&
           jsonplug_extras(&type)->form->meaning == JSONPLUG_FORM_TIME;
}

bool holds_floats(const jsonplug_type& type) {
    const jsonplug_type& stored = stored_type(type);
    const jsonplug_type& value =
        stored.kind == JSONPLUG_KIND_LIST ? stored_type(*stored.as.list.element) : stored;
    return value.kind == JSONPLUG_KIND_REAL && value.size == sizeof(float);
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
        std::array<char, 320> digits{};
        return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                             cell.real, std::chars_format::fixed, 6)
                                   .ptr};
    }
    return cell.shape == Shape::boolean || cell.shape == Shape::integer
               ? integer_literal(cell.integer)
               : cell.text;
}

Cell to_cell(const jsonplug_type& type, const void* object, Place place,
             const JsonObjectSerializer& serializer, Bounds bounds) {
    Cell cell{shape_of(type, place)};
    fill(cell, type, object, serializer, bounds);
    return cell;
}

Cell constant_cell(const jsonplug_type& type) {
    const auto& [number, text] = *jsonplug_extras(&type)->constant;
    Cell cell{shape_of(type, Place::column)};
    if (cell.shape == Shape::text) {
        cell.text.assign(text.data, text.size);
    } else {
        cell.integer = core::is_signed_integer(type) ? Wide{number.integer} : Wide{number.natural};
    }
    return cell;
}

void check_bounds(const jsonplug_type& type, const void* object, std::string_view text) {
    if (!has(type, JSONPLUG_FEATURE_BOUNDED)) {
        return;
    }
    const auto& [min, max] = *jsonplug_extras(&type)->bounds;
    const auto spelt = [&](const jsonplug_number& bound) {
        return type.kind == JSONPLUG_KIND_REAL ? printed({.shape = Shape::real, .real = bound.real})
               : core::is_signed_integer(type) ? std::to_string(bound.integer)
                                               : std::to_string(bound.natural);
    };
    const bool is_text = type.kind == JSONPLUG_KIND_TEXT;
    if (is_text ? !core::allows_text_size(type, text) : !core::is_within_bounds(type, object)) {
        throw ConversionError(concat("the member's rules allow only ", spelt(min), " to ",
                                     spelt(max), is_text ? " characters" : ""));
    }
}

StandIn::StandIn(const jsonplug_type& type)
    : type_(type), object_(::operator new(type.size, std::align_val_t{type.alignment})) {
    if (!type.construct(object_)) {
        ::operator delete(object_, std::align_val_t{type.alignment});
        fail_conversion("cannot make the converter's stand-in");
    }
}

StandIn::~StandIn() {
    type_.destroy(object_);
    ::operator delete(object_, std::align_val_t{type_.alignment});
}

void fail_conversion(const std::string& reason) {
    jsonplug::detail::rethrow_held_exception();
    throw ConversionError(reason);
}

void rethrow_for_column(SearchErrorCode code, std::string_view context, std::string_view column) {
    const auto fault = [&](std::string_view reason, std::string_view inside) {
        return SearchError(code, concat(context, ": ", reason), concat("/", column, inside));
    };
    try {
        throw;
    } catch (const SearchError& error) {
        throw fault(error.reason, error.path);
    } catch (const Error& error) {
        throw fault(error.reason, error.path);
    } catch (const ConversionError& error) {
        throw fault(error.what(), "");
    }
}

} // namespace jsonplug::search::detail
