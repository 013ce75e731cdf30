#pragma once

#include <jsonplug/search/reply.hpp>

#include <optional>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// A copy of a row, whose cells can be changed before it is read.
class KeptRow {
public:
    explicit KeptRow(const Row& row) {
        cells.reserve(row.size());
        for (std::size_t i = 0; i < row.size(); ++i) {
            cells.push_back(row.is_null(i) ? std::nullopt
                                           : std::optional<std::string>(row.text(i)));
        }
    }

    /// Valid until a cell changes. Its columns have no names.
    Row row() {
        starts_.clear();
        lengths_.clear();
        for (const std::optional<std::string>& cell : cells) {
            starts_.push_back(cell ? cell->data() : nullptr);
            lengths_.push_back(cell ? cell->size() : 0);
        }
        return {0, starts_, lengths_.data(), nullptr};
    }

    std::vector<std::optional<std::string>> cells;

private:
    std::vector<const char*> starts_;
    std::vector<unsigned long> lengths_;
};

} // namespace jsonplug::search::detail
