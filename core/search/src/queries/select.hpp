#pragma once

#include "transport/session_state.hpp"

#include <jsonplug/search/detail/query_parts.hpp>

#include <optional>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// Which rows of a SELECT are wanted, and how many matches the server is told to keep for that.
/// It cuts silently at `max_matches`, and miscounts groups when there are more of them.
class Window {
public:
    Window(std::size_t offset, std::optional<std::size_t> limit, bool grouped) noexcept;

    void append_limit(std::string& sql) const;
    /// The rows to make room for when the first one comes.
    std::size_t expected_rows() const noexcept;
    /// Answers whether the server kept too few, so that the select must be sent again.
    bool widen_for(std::uint64_t total_found) noexcept;

    std::size_t rows() const noexcept;

private:
    std::size_t offset_;
    std::size_t end_;
    std::size_t kept_;
    bool grouped_;
};

/// One SELECT of a batch.
struct Select {
    /// All that comes before LIMIT.
    std::string head;
    /// Further options, each after a comma.
    std::string options;
    Window window;
    /// Whether SHOW META follows. Each result set costs the connector 16 KiB, and a facet with no
    /// limit can do without: while its rows do not fill the window, they are all there.
    bool with_meta = true;
    /// From SHOW META, or else the number of rows.
    std::uint64_t total_found = 0;

    /// Answers whether the answer may have been cut, so that the select must be sent again.
    bool widen() noexcept;
};

/// `SELECT list ... WHERE ...`, without a trailing space. `also` is a further condition.
std::string select_head(const Clauses& clauses, std::string_view list, std::string_view aliases,
                        std::string_view also = {});
std::string ranking_options(const Clauses& clauses);
std::string batch_of(const std::vector<Select>& selects);

struct Search {
    /// The items, and then each facet.
    std::vector<Select> selects;
    /// Null to read no items.
    std::shared_ptr<const Reading> reading;
    ItemList items;
    OnWarning on_warning;
};

/// `summary.facet_rows` must have an entry for each facet.
Task run_search(SessionState& session, Search search, Summary& summary);
Task run_count(SessionState& session, Search search, std::uint64_t& total);

/// Reads all matches in pages, by rising id.
Task scan(SessionState& session, Clauses clauses, std::shared_ptr<const Reading> reading,
          ItemList page, std::function<void()> deliver, std::uint64_t& total);
Task matching_ids(SessionState& session, const Clauses& clauses, std::vector<std::uint64_t>& ids);

inline OnWarning on_warning_of(const Clauses& clauses) {
    return clauses.accepts_partial ? OnWarning::go_on : OnWarning::fail;
}

} // namespace jsonplug::search::detail
