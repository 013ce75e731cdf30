#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/syntax_tree.hpp>
#include <jsonplug/serializer.hpp>

#include <functional>

// Between texts, syntax trees and objects, in any format.
namespace jsonplug::detail {

class TapeBuilder;

inline constexpr ReadOptions as_people_type{.allow_comments = true, .allow_trailing_commas = true};

/// Adds a document to the tree, with `base` added to its offsets. A blank one is an empty object.
/// Only JSON's parts have their `end`. Throws Error for bad syntax.
const Part& parse_tree(const JsonObjectSerializer& format, std::string_view text, SyntaxTree& tree,
                       std::size_t base = 0);

/// Puts a scalar or a key on a tape, or says where the next start or end of a container stands.
bool send_item(const Part& part, TapeBuilder& builder);
void locate(std::size_t offset, TapeBuilder& builder);

/// Reads what `send` puts on a tape. The errors have only the offsets that it has given.
std::vector<Error> read_sent(const std::function<void(TapeBuilder&)>& send, const Node& type,
                             void* object, const Limits& limits, const ReadOptions& options,
                             std::size_t input_size);
Result<void> read_part(const Part& part, const Node& type, void* object);

/// Whether two parts have the same value. The order of members does not count.
bool is_same_value(const Part& a, const Part& b);

} // namespace jsonplug::detail
