#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search {

/// One row, lent from the connection's receive buffer until the handler returns.
class JSONPLUG_API Row {
public:
    /// Lays a row over Connector/C's arrays.
    Row(std::size_t result_set, std::span<const char* const> cells, const unsigned long* lengths,
        const void* columns) noexcept
        : result_set_(result_set), cells_(cells), lengths_(lengths), columns_(columns) {}

    /// Which of the reply's result sets the row belongs to, from 0.
    std::size_t result_set() const noexcept { return result_set_; }
    /// The number of columns.
    std::size_t size() const noexcept { return cells_.size(); }

    // These throw SearchError for a column that the row does not have.

    /// The column's name.
    std::string_view name(std::size_t column) const;
    /// The number of the column with this name, from 0.
    std::size_t column(std::string_view wanted) const;
    /// Whether the cell is NULL.
    bool is_null(std::size_t column) const { return text(column).data() == nullptr; }
    /// The cell as the server prints it. Empty for NULL.
    std::string_view text(std::size_t column) const;
    /// The same as bytes.
    std::span<const std::byte> bytes(std::size_t column) const {
        return std::as_bytes(std::span<const char>(text(column)));
    }

    // These also throw unless the whole cell is such a number.
    std::int64_t int64(std::size_t column) const;
    std::uint64_t uint64(std::size_t column) const;
    double real(std::size_t column) const;

private:
    std::size_t result_set_;
    std::span<const char* const> cells_;
    const unsigned long* lengths_;
    const void* columns_;
};

/// Called for each row of a reply.
using RowHandler = std::function<void(const Row&)>;

/// A word of the search: how many documents have it, and how often it occurs in all.
struct Keyword {
    std::string word;
    std::uint64_t documents = 0;
    std::uint64_t hits = 0;
};

/// The answer to SHOW META.
struct JSONPLUG_API Meta {
    /// The matches that the server kept for paging, and those that it found.
    std::uint64_t total = 0;
    std::uint64_t total_found = 0;
    std::chrono::duration<double> time{};
    std::vector<Keyword> keywords;

    /// Takes in one row of SHOW META.
    void read(const Row& row);
};

/// What the server said besides its rows.
struct Reply {
    /// One for each statement and each FACET.
    std::size_t result_sets = 0;
    std::uint64_t affected_rows = 0;
    std::vector<std::string> warnings;
};

} // namespace jsonplug::search
