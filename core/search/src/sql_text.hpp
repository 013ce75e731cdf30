#pragma once

#include "messages.hpp"
#include "text.hpp"
#include "wide.hpp"

#include <jsonplug/search/statement.hpp>

#include <string>
#include <string_view>

namespace jsonplug::search::detail {

/// Takes the quoted text, comment, word or single character that `sql` starts with.
std::string_view take_token(std::string_view& sql);

// These throw SearchError for what SphinxQL cannot express.
void refuse_nul(std::string_view text);
void append_string_literal(std::string& out, std::string_view text);
std::string real_literal(double value);
/// The value must fit int64 or uint64.
std::string integer_literal(Wide value);
/// The same with the numbers from 2^63 up as negative ones, which is how conditions name an id.
std::string signed_literal(Wide value);
std::string quoted_name(std::string_view name);
/// For writes, where `cluster:table` is a name too.
std::string quoted_index(std::string_view name);
/// For reads, which name no cluster.
std::string_view without_cluster(std::string_view index);
/// The server's expression parser takes backticks around few columns, so only keywords get them.
std::string name_in_expression(std::string_view name);
/// A name that Manticore takes only in backticks, and Sphinx's expressions only without them.
bool is_manticore_keyword(std::string_view name);
std::string with_bare_manticore_keywords(std::string_view sql);

/// Whether the SQL may leave something behind on its connection, as BEGIN and SET do.
bool changes_session(std::string_view sql);

} // namespace jsonplug::search::detail
