#pragma once

#include "queries/plan.hpp"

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
    /// Returns whether the server kept too few, so that the select must be sent again.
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

    /// Returns whether the answer may have been cut, so that the select must be sent again.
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

    std::size_t size() const noexcept { return facets.size() + (matches ? 1 : 0); }
    /// The matches come first.
    Select& operator[](std::size_t number);
    std::string sql();
};

/// `summary.facet_rows` must have an entry for each facet.
Task run_search(SessionState& session, Search search, Summary& summary, Warnings& warnings);

inline constexpr std::size_t usual_page_size = 1000;

/// A way through all matches by rising id.
struct Paging {
    /// The columns to select.
    std::string list;
    /// If not empty, this takes the place of the conditions that WHERE cannot test.
    std::string doubt{};
    std::size_t id_column = 0;
    std::string options = ",ranker=none";
    /// What it throws is held back until the page ends, which keeps the connection usable.
    RowHandler on_row;
    /// Called whenever the session is free.
    std::function<void()> after_page{};
    /// Called if a page was too large for an agent. Its rows then come again, in smaller pages.
    std::function<void()> undo_page{};
    /// Pages grow up to this.
    std::size_t most_rows = usual_page_size;
};

Task by_pages(SessionState& session, const Plan& plan, const Paging& paging);

} // namespace jsonplug::search::detail
