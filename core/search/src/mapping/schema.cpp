#include "mapping/schema.hpp"

#include "mapping/json_attribute.hpp"

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

using Kind = Attribute::Kind;

/// The server keeps the length of a string attribute in 22 bits, and lets it wrap.
constexpr std::size_t longest_string = (std::size_t{1} << 22U) - 1;

Attribute attribute_of(std::string_view name, std::string_view type) {
    const auto of = [&](Kind kind, Wide lowest = 0, Wide highest = 0) {
        return Attribute{std::string(name), std::string(type), kind, lowest, highest};
    };
    if (name == "id") {
        return of(Kind::integer, 1, UINT64_MAX);
    }
    if (unsigned bits = 0; type.starts_with("uint:") && parse_number(type.substr(5), bits)) {
        return of(Kind::integer, 0, (std::uint64_t{1} << std::min(bits, 32U)) - 1);
    }
    if (type == "uint" || type == "timestamp" || type == "tokencount" || type == "mva") {
        return of(type == "mva" ? Kind::multi_value : Kind::integer, 0, UINT32_MAX);
    }
    if (type == "bigint" || type == "mva64") {
        return of(type == "mva64" ? Kind::multi_value : Kind::integer, INT64_MIN, INT64_MAX);
    }
    if (type == "bool") {
        return of(Kind::integer, 0, 1);
    }
    if (type == "field" || type == "text") {
        return of(Kind::full_text);
    }
    return of(type == "float"          ? Kind::real
              : type == "string"       ? Kind::text
              : type == "json"         ? Kind::json
              : type == "float_vector" ? Kind::float_vector
                                       : Kind::other);
}

[[noreturn]] void refuse_shape(const Attribute& attribute, const Cell& cell) {
    refuse(concat("a column of type ", attribute.type_name, " cannot hold ",
                  cell.is_null ? "null" : describe(cell.shape)));
}

void append_integer(std::string& sql, const Attribute& attribute, Wide value) {
    if (value < attribute.lowest || value > attribute.highest) {
        refuse(concat(described(integer_literal(value)), " is outside the column's range of ",
                      integer_literal(attribute.lowest), " to ",
                      integer_literal(attribute.highest)));
    }
    sql += integer_literal(value);
}

void append_real(std::string& sql, double value, Tolerance tolerance, Decimals decimals) {
    sql += real_literal(value);
    check_float(value, tolerance, decimals);
}

/// `json` is an array, spaced as the backend likes.
void append_list(std::string& sql, const Attribute& attribute, std::string json,
                 Tolerance tolerance) {
    std::erase_if(json, [](unsigned char c) { return c <= ' '; });
    const std::vector elements = split_at_commas(std::string_view(json).substr(1, json.size() - 2));
    std::optional<std::int64_t> previous;
    sql += '(';
    for (std::size_t i = 0; i < elements.size(); ++i) {
        sql += i == 0 ? "" : ",";
        try {
            double real = 0;
            std::int64_t integer = 0;
            if (attribute.kind == Kind::float_vector && parse_number(elements[i], real)) {
                append_real(sql, real, tolerance, Decimals::up_to_eight);
            } else if (attribute.kind == Kind::float_vector ||
                       !parse_number(elements[i], integer)) {
                refuse(concat("a column of type ", attribute.type_name, " cannot hold ",
                              described(elements[i])));
            } else if (previous >= integer && !tolerance.is_set) {
                refuse("a multi-value column gives its numbers back sorted and without repeats: "
                       "save them so, make the member a std::set, or use a json column");
            } else {
                append_integer(sql, attribute, integer);
                previous = integer;
            }
        } catch (const SearchError& error) {
            refuse(error.reason, concat("/", std::to_string(i)));
        }
    }
    sql += ')';
}

bool is_json(const Cell& cell) {
    return cell.shape == Shape::json || cell.shape == Shape::list;
}

bool takes(const Attribute& attribute, const Cell& cell) {
    switch (attribute.kind) {
    case Kind::full_text:
        return cell.shape == Shape::text || is_json(cell);
    case Kind::integer:
        return !cell.is_null && (cell.shape == Shape::integer || cell.shape == Shape::boolean);
    case Kind::real:
        return !cell.is_null && cell.shape == Shape::real;
    case Kind::text:
        return is_json(cell) || (!cell.is_null && cell.shape == Shape::text);
    case Kind::json:
        return is_json(cell);
    case Kind::multi_value:
    case Kind::float_vector:
        if (cell.is_nullable) {
            refuse("a column of type " + attribute.type_name +
                   " cannot tell null from empty: use a plain list");
        }
        return cell.shape == Shape::list;
    default:
        return false;
    }
}

} // namespace

void Attribute::append_literal(std::string& sql, const Cell& cell, Tolerance tolerance) const {
    if (!takes(*this, cell)) {
        refuse_shape(*this, cell);
    }
    if (kind == Kind::integer) {
        append_integer(sql, *this, cell.integer);
    } else if (kind == Kind::real) {
        append_real(sql, cell.real, tolerance, Decimals::six);
    } else if (kind == Kind::multi_value || kind == Kind::float_vector) {
        append_list(sql, *this, cell.text, tolerance);
    } else if (kind == Kind::json && !cell.is_null) {
        append_string_literal(sql, json_for_attribute(cell.text, tolerance));
    } else if (kind == Kind::text && cell.text.size() > longest_string) {
        refuse(concat("a string attribute holds under 4 MiB, not ",
                      std::to_string(cell.text.size()), " bytes"));
    } else {
        append_string_literal(sql, cell.text);
    }
}

void Schema::read(const Row& row) {
    if (row.name(0) == "Agent") {
        is_distributed = true;
        return;
    }
    Attribute attribute = attribute_of(row.text(0), row.text(1));
    // A name may be both a full-text field and an attribute. The attribute is the stricter.
    const auto same = std::ranges::find(attributes, attribute.name, &Attribute::name);
    if (same == attributes.end()) {
        attributes.push_back(std::move(attribute));
    } else if (same->kind == Kind::full_text) {
        *same = std::move(attribute);
    }
}

const Attribute* Schema::find(std::string_view name) const noexcept {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

} // namespace jsonplug::search::detail
