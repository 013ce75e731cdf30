#pragma once

#include "mapping/cell.hpp"

#include <jsonplug/search/reply.hpp>

#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// Which member each column of a select is read into.
struct Reading {
    struct Target {
        const jsonplug_field* field;
        std::string column;
        Place place = Place::column;
        bool is_id = false;
    };

    std::string select_list;
    std::vector<Target> targets;
    /// The id is always selected. It comes after the targets if no member takes it.
    std::size_t id_column = 0;
};

/// Throws SearchError.
void read_row(const Reading& reading, const Row& row, void* item,
              const JsonObjectSerializer& serializer);

std::uint64_t read_id(const Row& row, std::size_t column);

} // namespace jsonplug::search::detail
