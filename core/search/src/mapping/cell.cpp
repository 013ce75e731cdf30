#include "mapping/cell.hpp"

#include <jsonplug/detail/text_functions.hpp>
#include <jsonplug/serializer.hpp>

#include <cstring>
#include <new>

namespace jsonplug::search::detail {

namespace {

bool has(const jsonplug_type& type, std::uint32_t feature) {
    return (type.features & feature) != 0;
}

template <class Number> Number load(const void* object) {
    Number number;
    std::memcpy(&number, object, sizeof number);
    return number;
}

template <class Signed> Wide load_integer(const jsonplug_type& type, const void* object) {
    return has(type, JSONPLUG_FEATURE_SIGNED) ? Wide{load<Signed>(object)}
                                              : Wide{load<std::make_unsigned_t<Signed>>(object)};
}

Wide integer_of(const jsonplug_type& type, const void* object) {
    switch (type.size) {
    case 1:
        return load_integer<std::int8_t>(type, object);
    case 2:
        return load_integer<std::int16_t>(type, object);
    case 4:
        return load_integer<std::int32_t>(type, object);
    default:
        return load_integer<std::int64_t>(type, object);
    }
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

Wide seconds_of(const std::string& time) {
    const jsonplug::detail::Instant instant = jsonplug::detail::parse_date_time(time);
    if (instant.nanoseconds != 0) {
        refuse("a column keeps whole seconds, and would cut " + time);
    }
    return instant.seconds;
}

void fill(Cell& cell, const jsonplug_type& type, const void* object,
          const JsonObjectSerializer& serializer) {
    if (&stored_type(type) != &type && type.kind == JSONPLUG_KIND_NULLABLE) {
        const void* const target = type.as.nullable.get(object);
        cell.is_nullable = true;
        cell.is_null = target == nullptr;
        if (target != nullptr) {
            fill(cell, *type.as.nullable.target, target, serializer);
        }
    } else if (&stored_type(type) != &type) {
        const StandIn stand_in(*type.as.proxy.stand_in);
        if (!type.as.proxy.store(object, stand_in.get())) {
            fail_conversion("the converter refused the value");
        }
        fill(cell, *type.as.proxy.stand_in, stand_in.get(), serializer);
    } else if (cell.shape == Shape::boolean) {
        cell.integer = load<bool>(object) ? 1 : 0;
    } else if (cell.shape == Shape::integer) {
        cell.integer = type.kind == JSONPLUG_KIND_TEXT ? seconds_of(text_of(type, object))
                                                       : integer_of(type, object);
    } else if (cell.shape == Shape::real) {
        cell.real = type.size == sizeof(float) ? load<float>(object) : load<double>(object);
    } else if (cell.shape == Shape::text) {
        cell.text = text_of(type, object);
        if (!is_utf8(cell.text)) {
            refuse("the text is not valid UTF-8");
        }
    } else {
        serializer.serialize(Type(type), object, cell.text);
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
           type.as.text.format != nullptr &&
           Type(type).name().find("chrono::time_point<") != std::string_view::npos;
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

Cell to_cell(const jsonplug_type& type, const void* object, Place place,
             const JsonObjectSerializer& serializer) {
    Cell cell{shape_of(type, place)};
    fill(cell, type, object, serializer);
    return cell;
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
