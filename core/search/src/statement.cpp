#include "sql_text.hpp"

#include <jsonplug/search/statement.hpp>

#include <algorithm>

namespace jsonplug::search {

Parameter::Parameter(double value) : sql_(detail::real_literal(value)) {}

Parameter::Parameter(Identifier identifier) : sql_(detail::quoted_index(identifier.name)) {}

std::string Parameter::quote(std::string_view text) {
    std::string literal;
    detail::append_string_literal(literal, text);
    return literal;
}

std::string Statement::bind(std::string_view pattern, std::initializer_list<Parameter> values) {
    detail::refuse_nul(pattern);
    if (std::ranges::all_of(pattern, detail::is_space)) {
        // An empty query crashes Sphinx 2.2.
        detail::fail_usage("the statement is empty");
    }
    std::size_t size = pattern.size();
    for (const Parameter& value : values) {
        size += value.sql().size();
    }
    std::string sql;
    sql.reserve(size);
    std::size_t places = 0;
    while (!pattern.empty()) {
        const std::string_view token = detail::take_token(pattern);
        const bool is_filled = token == "?" && places++ < values.size();
        sql += is_filled ? std::string_view(values.begin()[places - 1].sql()) : token;
    }
    if (places != values.size()) {
        detail::fail_usage(detail::concat("the statement has ", std::to_string(places),
                                          " placeholders, but ", std::to_string(values.size()),
                                          " parameters were given"));
    }
    return sql;
}

} // namespace jsonplug::search
