#include "queries/select.hpp"

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

constexpr std::size_t page_size = 1000;
/// The server sets memory aside for `max_matches`, so more is asked for only once it is known
/// that there are so many matches.
constexpr std::size_t most_kept_on_trust = 100'000;
/// Room for groups costs the server time whether it is used or not.
constexpr std::size_t groups_kept_at_first = 256;

std::size_t result_sets_of(const Select& select) {
    return select.with_meta ? 2 : 1;
}

/// Hands the rows of a batch to the items, the facets and the metadata.
struct BatchReader {
    Search& search;
    Summary& summary;
    const JsonObjectSerializer& serializer;

    void restart() const {
        summary.meta = {};
        for (Select& select : search.selects) {
            select.total_found = 0;
        }
        if (search.reading) {
            search.items.clear(search.items.vector);
        }
        for (FacetRows& facet : summary.facet_rows) {
            facet.texts.clear();
            facet.ends.clear();
        }
    }

    void operator()(const Row& row) const {
        std::size_t number = 0;
        std::size_t set = row.result_set();
        while (set >= result_sets_of(search.selects.at(number))) {
            set -= result_sets_of(search.selects[number++]);
        }
        const bool is_meta = set == 1;
        Select& select = search.selects[number];
        select.total_found += select.with_meta ? 0 : 1;
        if (is_meta) {
            if (row.text(0) == "total_found") {
                select.total_found = row.uint64(1);
            }
            if (number == 0) {
                summary.meta.read(row);
            }
        } else if (number == 0 && search.reading) {
            void* const item =
                search.items.append(search.items.vector, select.window.expected_rows());
            read_row(*search.reading, row, item, serializer);
        } else if (number > 0 && !row.is_null(0)) {
            FacetRows& facet = summary.facet_rows[number - 1];
            facet.texts += row.text(0);
            facet.ends.reserve(16);
            facet.ends.push_back({facet.texts.size(), row.uint64(1)});
        }
    }
};

/// Calls `on_row` for each match by rising id, and `after_page` whenever the session is free.
Task by_pages(SessionState& session, const Clauses& clauses, const Reading& reading,
              const RowHandler& on_row, const std::function<void()>& after_page) {
    Wide next = 0;
    std::size_t rows = 0;
    const RowHandler count_row = [&](const Row& row) {
        next = Wide{read_id(row, reading.id_column)} + 1;
        ++rows;
        on_row(row);
    };
    do {
        std::string sql =
            select_head(clauses, reading.select_list, "", "id>=" + integer_literal(next));
        sql += " ORDER BY id ASC";
        Window(0, page_size, false).append_limit(sql);
        sql += ranking_options(clauses);
        rows = 0;
        Reply reply;
        co_await session.round_trip(sql, count_row, reply, on_warning_of(clauses));
        if (after_page) {
            after_page();
        }
    } while (rows == page_size && next <= UINT64_MAX);
}

} // namespace

Window::Window(std::size_t offset, std::optional<std::size_t> limit, bool grouped) noexcept
    : offset_(offset), end_(offset + std::min(limit.value_or(SIZE_MAX), SIZE_MAX - offset)),
      kept_(std::min(end_, most_kept_on_trust)), grouped_(grouped) {
    if (!limit) {
        kept_ = std::min(offset, most_kept_on_trust) + (grouped ? groups_kept_at_first : page_size);
    }
    kept_ = std::max<std::size_t>(kept_, grouped ? groups_kept_at_first : 1);
}

void Window::append_limit(std::string& sql) const {
    // Without cutoff=0, Manticore may stop counting once the page is full.
    append(sql, " LIMIT ", std::to_string(rows() == 0 ? 0 : offset_), ",", std::to_string(rows()),
           " OPTION max_matches=", std::to_string(kept_), ",cutoff=0");
}

std::size_t Window::expected_rows() const noexcept {
    return end_ - offset_ <= page_size ? rows() : 0;
}

bool Window::widen_for(std::uint64_t total_found) noexcept {
    const std::size_t most_needed = grouped_ ? SIZE_MAX : end_;
    if (std::min<std::uint64_t>(total_found, most_needed) <= kept_) {
        return false;
    }
    // With room to spare, or a growing index could make this go on and on.
    kept_ = std::min<std::uint64_t>(total_found + total_found / 8, most_needed);
    return true;
}

std::size_t Window::rows() const noexcept {
    return std::max(std::min(end_, kept_), offset_) - offset_;
}

bool Select::widen() noexcept {
    if (with_meta) {
        return window.widen_for(total_found);
    }
    constexpr std::uint64_t guessed_growth = 8;
    with_meta = total_found == window.rows();
    return with_meta && window.widen_for(total_found * guessed_growth);
}

std::string select_head(const Clauses& clauses, std::string_view list, std::string_view aliases,
                        std::string_view also) {
    constexpr std::size_t room_for_the_rest = 112;
    std::string sql;
    sql.reserve(list.size() + aliases.size() + also.size() + clauses.selected_filter.size() +
                clauses.match.size() + clauses.filters.size() + room_for_the_rest);
    append(sql, "SELECT ", list, aliases);
    if (!clauses.selected_filter.empty()) {
        append(sql, ",(", clauses.selected_filter, ") AS jp_filter");
    }
    append(sql, " FROM ", clauses.index);
    std::string_view joint = " WHERE ";
    if (!clauses.match.empty()) {
        append(sql, std::exchange(joint, " AND "), "MATCH(");
        append_string_literal(sql, clauses.match);
        sql += ')';
    }
    const std::string_view selected = clauses.selected_filter.empty() ? "" : "jp_filter=1";
    for (const std::string_view condition : {std::string_view(clauses.filters), selected, also}) {
        if (!condition.empty()) {
            append(sql, std::exchange(joint, " AND "), condition);
        }
    }
    return sql;
}

std::string ranking_options(const Clauses& clauses) {
    return clauses.weights.empty()
               ? clauses.ranker
               : concat(clauses.ranker, ",field_weights=(", clauses.weights, ")");
}

std::string batch_of(const std::vector<Select>& selects) {
    constexpr std::size_t room_for_the_rest = 72;
    std::size_t size = 0;
    for (const Select& select : selects) {
        size += select.head.size() + select.options.size() + room_for_the_rest;
    }
    std::string sql;
    sql.reserve(size);
    for (const Select& select : selects) {
        separated(sql, "; ") += select.head;
        select.window.append_limit(sql);
        append(sql, select.options, select.with_meta ? "; SHOW META" : "");
    }
    return sql;
}

Task run_search(SessionState& session, Search search, Summary& summary) {
    const BatchReader reader{search, summary, session.serializer()};
    const RowHandler on_row = std::cref(reader);
    for (bool was_cut = true; std::exchange(was_cut, false);) {
        reader.restart();
        const std::string sql = batch_of(search.selects);
        Reply reply;
        co_await session.round_trip(sql, on_row, reply, search.on_warning);
        summary.warnings = std::move(reply.warnings);
        for (Select& select : search.selects) {
            was_cut = select.widen() || was_cut;
        }
    }
}

Task run_count(SessionState& session, Search search, std::uint64_t& total) {
    Summary summary;
    co_await run_search(session, std::move(search), summary);
    total = summary.meta.total_found;
}

Task scan(SessionState& session, Clauses clauses, std::shared_ptr<const Reading> reading,
          ItemList page, std::function<void()> deliver, std::uint64_t& total) {
    const RowHandler on_row = [&](const Row& row) {
        read_row(*reading, row, page.append(page.vector, 0), session.serializer());
        ++total;
    };
    const std::function<void()> after_page = [&] {
        deliver();
        page.clear(page.vector);
    };
    co_await by_pages(session, clauses, *reading, on_row, after_page);
}

Task matching_ids(SessionState& session, const Clauses& clauses, std::vector<std::uint64_t>& ids) {
    const Reading only_id{"id", {}};
    const RowHandler on_row = [&](const Row& row) { ids.push_back(read_id(row, 0)); };
    const std::function<void()> nothing;
    co_await by_pages(session, clauses, only_id, on_row, nothing);
}

} // namespace jsonplug::search::detail
