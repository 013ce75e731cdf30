#include "queries/select.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::search::detail {

namespace {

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
        for (std::size_t i = 0; i < search.size(); ++i) {
            search[i].total_found = 0;
        }
        if (search.reading) {
            search.items.clear(search.items.vector);
        }
        for (FacetRows& facet : summary.facet_rows) {
            facet.clear();
        }
    }

    void operator()(const Row& row) const {
        std::size_t number = 0;
        std::size_t set = row.result_set();
        while (set >= result_sets_of(search[number])) {
            set -= result_sets_of(search[number++]);
        }
        const bool is_meta = set == 1;
        const bool is_facet = number > 0 || !search.matches;
        Select& select = search[number];
        select.total_found += select.with_meta ? 0 : 1;
        if (is_meta) {
            if (row.text(0) == "total_found") {
                select.total_found = row.uint64(1);
            }
            if (!is_facet) {
                summary.meta.read(row);
            }
        } else if (is_facet) {
            add_to_facet(search.matches ? number - 1 : number, row);
        } else if (search.reading) {
            search.items.append(
                search.items.vector, select.window.expected_rows(),
                [&](void* item) { read_row(*search.reading, row, item, serializer); });
        }
    }

    void add_to_facet(std::size_t number, const Row& row) const {
        const Location& location = *search.facets[number].location;
        FacetRows& facet = summary.facet_rows[number];
        if (location.column->is_id()) {
            facet.add(std::to_string(read_id(row, 0)), row.uint64(1));
        } else if (!row.is_null(0)) {
            facet.add(row.text(0), row.uint64(1));
        } else if (!location.fallbacks.empty()) {
            facet.add(printed(location.fallbacks.front().value), row.uint64(1));
        }
    }
};

} // namespace

Window::Window(std::size_t offset, std::optional<std::size_t> limit, bool grouped) noexcept
    : offset_(offset), end_(offset + std::min(limit.value_or(SIZE_MAX), SIZE_MAX - offset)),
      kept_(std::min(end_, most_kept_on_trust)), grouped_(grouped) {
    if (!limit) {
        kept_ = std::min(offset, most_kept_on_trust) +
                (grouped ? groups_kept_at_first : usual_page_size);
    }
    kept_ = std::max<std::size_t>(kept_, grouped ? groups_kept_at_first : 1);
}

void Window::append_limit(std::string& sql) const {
    // Without cutoff=0, Manticore may stop counting once the page is full.
    append(sql, " LIMIT ", std::to_string(rows() == 0 ? 0 : offset_), ",", std::to_string(rows()),
           " OPTION max_matches=", std::to_string(kept_), ",cutoff=0");
}

std::size_t Window::expected_rows() const noexcept {
    return end_ - offset_ <= usual_page_size ? rows() : 0;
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

Select& Search::operator[](std::size_t number) {
    return matches && number == 0 ? *matches : facets.at(matches ? number - 1 : number).select;
}

std::string Search::sql() {
    constexpr std::size_t room_for_the_rest = 72;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        bytes += (*this)[i].head.size() + (*this)[i].options.size() + room_for_the_rest;
    }
    std::string batch;
    batch.reserve(bytes);
    for (std::size_t i = 0; i < size(); ++i) {
        const Select& select = (*this)[i];
        separated(batch, "; ") += select.head;
        select.window.append_limit(batch);
        append(batch, select.options, select.with_meta ? "; SHOW META" : "");
    }
    return batch;
}

Task run_search(SessionState& session, Search search, Summary& summary, Warnings& warnings) {
    const BatchReader reader{search, summary, session.serializer()};
    const RowHandler on_row = std::cref(reader);
    for (bool was_cut = true; std::exchange(was_cut, false);) {
        reader.restart();
        const std::string sql = search.sql();
        co_await ask(session, sql, on_row, warnings);
        for (std::size_t i = 0; i < search.size(); ++i) {
            was_cut = search[i].widen() || was_cut;
        }
    }
}

Task by_pages(SessionState& session, const Plan& plan, const Paging& paging) {
    std::size_t page_size = std::max(usual_page_size, paging.most_rows / 8);
    std::size_t most_rows = paging.most_rows;
    std::size_t rows = 0;
    std::uint64_t last_id = 0;
    std::exception_ptr failure;
    const RowHandler count_row = [&](const Row& row) {
        last_id = read_id(row, paging.id_column);
        ++rows;
        try {
            if (!failure) {
                paging.on_row(row);
            }
        } catch (const SearchError&) {
            failure = std::current_exception();
        }
    };
    for (Wide next = 0; next <= UINT64_MAX;) {
        // To Manticore the ids from 2^63 up are negative, so they are a range of their own.
        const bool is_signed = session.store().dialect == Dialect::manticore;
        const Wide last = is_signed && next <= INT64_MAX ? Wide{INT64_MAX} : Wide{UINT64_MAX};
        const std::string low = signed_literal(next);
        const std::string high = signed_literal(last);
        const Test ids = is_signed ? Test{concat("id>=", low, " AND id<=", high),
                                          concat("id BETWEEN ", low, " AND ", high)}
                                   : Test{"", "id>=" + integer_literal(next)};
        std::string sql =
            plan.finished(paging.doubt.empty() ? plan.head(paging.list, "", ids)
                                               : plan.wider_head(paging.list, paging.doubt, ids));
        sql += " ORDER BY id ASC";
        Window(0, page_size, false).append_limit(sql);
        sql += paging.options;
        rows = 0;
        try {
            co_await ask(session, sql, count_row, plan.warnings);
        } catch (const TooMuchAtOnce&) {
            if (page_size == 1) {
                throw;
            }
            most_rows = page_size = (page_size + 3) / 4;
            if (paging.undo_page) {
                paging.undo_page();
            }
            continue;
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
        next = (rows == page_size ? Wide{last_id} : last) + 1;
        page_size = std::min(page_size * 8, most_rows);
        if (paging.after_page) {
            paging.after_page();
        }
    }
}

} // namespace jsonplug::search::detail
