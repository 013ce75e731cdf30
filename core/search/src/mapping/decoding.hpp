#pragma once

#include "mapping/cell.hpp"

#include <jsonplug/search/reply.hpp>

#include <string>
#include <utility>
#include <vector>

namespace jsonplug::search::detail {

/// Which member each column of a select is read into.
struct Reading {
    struct Target {
        const codec::Field* field;
        std::string column;
        Place place = Place::column;
        bool is_id = false;
        /// How the rules of the member that the value comes from read it, or null.
        const codec::Node* source_type = nullptr;
        /// Whether that member is secret.
        bool has_secret_source = false;
        /// For a place in JSON that has defaults: the column that is 1 where one applies, and its
        /// value.
        std::vector<std::pair<std::size_t, std::string>> defaults{};
    };

    explicit Reading(const codec::Node* item) noexcept : record(item) {}

    const codec::Node* record;
    std::string select_list;
    std::vector<Target> targets;
    /// The id is always selected. It comes after the targets if no member takes it.
    std::size_t id_column = 0;
};

/// Throws SearchError.
void read_row(const Reading& reading, const Row& row, void* item,
              const JsonObjectSerializer& serializer);

/// Throws unless a member of this type could read the value back.
void check_readable(const codec::Node& type, const Cell& value, Place place,
                    const JsonObjectSerializer& serializer);

/// Runs the checks of a document that is about to be saved, and of all that it contains. Throws
/// SearchError, Error or ConversionError.
void check_document(const codec::Node& type, const void* document,
                    const JsonObjectSerializer& serializer);

std::uint64_t read_id(const Row& row, std::size_t column);

} // namespace jsonplug::search::detail
