#include <jsonplug/search/reply.hpp>

#include "sql_text.hpp"

#include <mysql.h>

namespace jsonplug::search {
namespace detail {
namespace {

template <class Number> Number number_in(const Row& row, std::size_t column, const char* wanted) {
    Number number{};
    if (!parse_number(row.text(column), number)) {
        throw SearchError(SearchErrorCode::bad_row,
                          concat("expected ", wanted, ", found ", described(row.text(column))),
                          concat("/", row.name(column)));
    }
    return number;
}

void check_column(const Row& row, std::size_t column) {
    if (column >= row.size()) {
        fail_usage(concat("there is no column ", std::to_string(column), " in a row of ",
                          std::to_string(row.size())));
    }
}

} // namespace
} // namespace detail

std::string_view Row::name(std::size_t column) const {
    detail::check_column(*this, column);
    return columns_ == nullptr ? "" : static_cast<const MYSQL_FIELD*>(columns_)[column].name;
}

std::size_t Row::column(std::string_view wanted) const {
    for (std::size_t i = 0; i < size(); ++i) {
        if (name(i) == wanted) {
            return i;
        }
    }
    detail::fail_usage("the row has no column " + detail::shown(wanted));
}

std::string_view Row::text(std::size_t column) const {
    detail::check_column(*this, column);
    const char* const cell = cells_[column];
    return cell == nullptr ? std::string_view() : std::string_view(cell, lengths_[column]);
}

std::int64_t Row::int64(std::size_t column) const {
    return detail::number_in<std::int64_t>(*this, column, "a signed 64-bit integer");
}

std::uint64_t Row::uint64(std::size_t column) const {
    return detail::number_in<std::uint64_t>(*this, column, "an unsigned 64-bit integer");
}

double Row::real(std::size_t column) const {
    return detail::number_in<double>(*this, column, "a number");
}

void Meta::read(const Row& row) {
    const std::string_view name = row.text(0);
    if (name == "total") {
        total = row.uint64(1);
    } else if (name == "total_found") {
        total_found = row.uint64(1);
    } else if (name == "time") {
        time = std::chrono::duration<double>(row.real(1));
    } else if (name.starts_with("keyword[")) {
        keywords.push_back({std::string(row.text(1))});
    } else if (name.starts_with("docs[") && !keywords.empty()) {
        keywords.back().documents = row.uint64(1);
    } else if (name.starts_with("hits[") && !keywords.empty()) {
        keywords.back().hits = row.uint64(1);
    }
}

} // namespace jsonplug::search
