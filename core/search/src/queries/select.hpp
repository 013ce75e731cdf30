#pragma once

#include "queries/comparison.hpp"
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

/// The SELECTs that are sent together.
struct Search {
    struct Facet {
        Select select;
        const Location* location;
    };

    std::optional<Select> matches{};
    /// Null to read no items.
    std::shared_ptr<const Reading> reading{};
    ItemList items{};
    std::vector<Facet> facets{};
    OnWarning on_warning = OnWarning::fail;

    std::size_t size() const noexcept { return facets.size() + (matches ? 1 : 0); }
    /// The matches come first.
    Select& operator[](std::size_t number);
    std::string sql();
};

/// `summary.facet_rows` must have an entry for each facet.
Task run_search(SessionState& session, Search search, Summary& summary);

/// A way through all matches by rising id.
struct Paging {
    /// All that comes before ORDER BY, given a condition on the ids.
    std::function<std::string(const Test& ids)> head;
    std::size_t id_column = 0;
    std::string options = ",ranker=none";
    RowHandler on_row;
    /// Called whenever the session is free.
    std::function<void()> after_page{};
    OnWarning on_warning = OnWarning::fail;
};

Task by_pages(SessionState& session, const Paging& paging);

inline OnWarning on_warning_of(const Clauses& clauses) {
    return clauses.accepts_partial ? OnWarning::go_on : OnWarning::fail;
}

} // namespace jsonplug::search::detail
