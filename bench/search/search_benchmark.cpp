#include "search/search_benchmark.hpp"

#include "measurement/allocations.hpp"
#include "measurement/timing.hpp"
#include "search/documents.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/search/local_server.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace jsonplug::bench {

namespace {

using namespace search;
using shop::Listing;
using shop::Product;

struct Disagreement : std::runtime_error {
    using runtime_error::runtime_error;
};

template <class Answer> struct Way {
    std::string name;
    std::function<Answer()> run;
};

std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

class Tables {
public:
    Tables(std::ostream& out, bool quick)
        : out_(out), schedule_{.rounds = quick ? fewest_rounds : 41,
                               .sample_seconds = quick ? 0.02 : 0.04,
                               .total_seconds = quick ? 1.0 : 8.0,
                               .clock = Clock::wall} {}

    void heading(const std::string& title, const std::string& bytes_ratio) const {
        out_ << '\n' << title << '\n';
        line("", "ops/s", "speed (95%)", "client CPU us", "bytes", bytes_ratio);
    }

    /// Speeds are relative to the first way. So are bytes, unless `base_bytes` is given.
    template <class Answer>
    void compare(const std::vector<Way<Answer>>& ways, std::uint64_t base_bytes = 0) const {
        const Answer expected = ways[0].run();
        std::vector<Samples> cpu(ways.size());
        std::vector<Operation> operations;
        for (std::size_t i = 0; i < ways.size(); ++i) {
            if (!(ways[i].run() == expected)) {
                throw Disagreement(ways[i].name + " and " + ways[0].name +
                                   " give different results");
            }
            operations.emplace_back([&, i] {
                const double start = now(Clock::thread_cpu);
                keep(ways[i].run());
                cpu[i].push_back(now(Clock::thread_cpu) - start);
            });
        }
        const std::vector<Samples> wall = time_interleaved(operations, schedule_);
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const std::uint64_t bytes = count_allocations([&] { keep(ways[i].run()); }).bytes;
            base_bytes = base_bytes == 0 ? bytes : base_bytes;
            const Ratio speed = speed_ratio(wall[i], wall[0]);
            line(ways[i].name, fixed(1 / median(wall[i]), 1),
                 i == 0 ? "1"
                        : fixed(speed.median, 2) + " (" + fixed(speed.low, 2) + "-" +
                              fixed(speed.high, 2) + ")",
                 fixed(median(cpu[i]) * 1e6, 0), std::to_string(bytes),
                 fixed(static_cast<double>(bytes) / static_cast<double>(base_bytes), 2));
        }
    }

private:
    void line(const std::string& name, const std::string& rate, const std::string& speed,
              const std::string& cpu, const std::string& bytes, const std::string& ratio) const {
        out_ << "  " << std::left << std::setw(30) << name << std::right << std::setw(9) << rate
             << std::setw(20) << speed << std::setw(15) << cpu << std::setw(10) << bytes
             << std::setw(10) << ratio << '\n'
             << std::flush;
    }

    std::ostream& out_;
    Schedule schedule_;
};

/// What a shop's result page needs.
struct Page {
    std::vector<Product> products;
    std::vector<FacetValue<std::string>> categories;
    std::vector<FacetValue<std::uint32_t>> brands;
    Meta meta;

    bool operator==(const Page& other) const {
        // Values with equal counts come in any order.
        return products == other.products && meta.total_found == other.meta.total_found &&
               std::ranges::is_permutation(categories, other.categories) &&
               std::ranges::is_permutation(brands, other.brands);
    }
};

constexpr std::size_t page_size = 20;

/// The statement gives products, categories, brands and metadata, in this order.
Page plain_page(const Store& store, const Statement& statement) {
    Page page;
    page.products.reserve(page_size);
    Session(store).execute(statement, [&](const Row& row) {
        if (row.result_set() == 0) {
            page.products.push_back(
                {row.uint64(0), std::string(row.text(1)), std::string(row.text(2)),
                 static_cast<std::uint32_t>(row.uint64(3)),
                 static_cast<std::uint32_t>(row.uint64(4)), static_cast<float>(row.real(5)),
                 store.serializer().deserialize<shop::Specification>(row.bytes(6))});
        } else if (row.name(0) == "category") {
            page.categories.push_back({std::string(row.text(0)), row.uint64(1)});
        } else if (row.name(0) == "brand") {
            page.brands.push_back({static_cast<std::uint32_t>(row.uint64(0)), row.uint64(1)});
        } else {
            page.meta.read(row);
        }
    });
    return page;
}

Page page_by_facet_clauses(const Store& store) {
    return plain_page(
        store, Statement("SELECT id,title,category,brand,user_id,price,specification FROM product "
                         "WHERE MATCH(?) AND price<=? LIMIT 20 OPTION max_matches=256 "
                         "FACET category ORDER BY COUNT(*) DESC LIMIT 256 "
                         "FACET brand ORDER BY COUNT(*) DESC LIMIT 256; SHOW META",
                         match_text(shop::searched_word), 900.0));
}

Page page_by_grouped_selects(const Store& store) {
    const std::string words = match_text(shop::searched_word);
    return plain_page(
        store,
        Statement("SELECT id,title,category,brand,user_id,price,specification FROM product "
                  "WHERE MATCH(?) AND price<=? LIMIT 20 OPTION max_matches=20; SHOW META; "
                  "SELECT category,COUNT(*) c FROM product WHERE MATCH(?) AND price<=? GROUP "
                  "BY category ORDER BY c DESC LIMIT 256 OPTION max_matches=256,ranker=none; "
                  "SELECT brand,COUNT(*) c FROM product WHERE MATCH(?) AND price<=? GROUP "
                  "BY brand ORDER BY c DESC LIMIT 256 OPTION max_matches=256,ranker=none",
                  words, 900.0, words, 900.0, words, 900.0));
}

Page fluent_page(const Store& store) {
    Results<Product> results = Session(store)
                                   .query<Product>()
                                   .match(shop::searched_word)
                                   .where(field(&Product::price) <= 900)
                                   .limit(page_size)
                                   .facet(&Product::category)
                                   .facet(&Product::brand)
                                   .fetch();
    return {std::move(results.items), results.facet(&Product::category),
            results.facet(&Product::brand), std::move(results.meta)};
}

void compare_levels(const Tables& tables, const Store& store) {
    tables.heading("A search for 20 products with two facets, on " + store.serializer().name(),
                   "x plain");
    tables.compare<Page>(
        {{"plain, FACET", [&] { return page_by_facet_clauses(store); }},
         {"plain, grouped SELECTs", [&] { return page_by_grouped_selects(store); }},
         {"fluent", [&] { return fluent_page(store); }}});
}

using Listings = std::vector<Listing>;

Listings listings_by_string(const Store& store) {
    Listings listings;
    listings.reserve(shop::listing_count);
    Session(store).execute(
        Statement("SELECT id,feedback FROM listing LIMIT ?", shop::listing_count),
        [&](const Row& row) {
            const std::string json(row.text(1));
            listings.push_back(
                {row.uint64(0), store.serializer().deserialize<shop::Feedback>(json)});
        });
    return listings;
}

Listings listings_by_span(const Store& store) {
    return Session(store).query<Listing>().limit(shop::listing_count).to_vector();
}

void compare_backends(const Tables& tables, StoreOptions options, Config config) {
    const Listings listings = listings_by_span(Store(options));
    // A copy allocates exactly what the objects hold.
    const std::uint64_t held = count_allocations([&] { keep(Listings(listings)); }).bytes;
    tables.heading("1,000 rows of about 1 KB of JSON; the objects hold " + std::to_string(held) +
                       " bytes",
                   "x held");
    config.fallback.clear();
    config.shadow = {};
    for (const BackendInfo& backend : list_backends(config)) {
        if (!backend.problem.empty()) {
            continue;
        }
        config.backend = backend.name;
        options.serializer = load(config);
        const Store store(options);
        tables.compare<Listings>(
            {{backend.name + ", by string", [&] { return listings_by_string(store); }},
             {backend.name + ", by span", [&] { return listings_by_span(store); }}},
            held);
    }
}

void compare_keys(const Tables& tables, const Store& store, std::uint32_t user, const char* kind) {
    using Found = std::pair<std::uint64_t, std::vector<Product>>;
    const auto products = [&] { return Session(store).query<Product>(); };
    const auto first_page = [](Query<Product>& query) {
        Results<Product> results = query.ranker(Ranker::none).limit(page_size).fetch();
        return Found{results.meta.total_found, std::move(results.items)};
    };
    const auto by_attribute = [&] {
        return first_page(products().where(field(&Product::user_id) == user));
    };
    const auto by_key = [&] {
        return first_page(products().match_in("user_id_key", "userkey_" + std::to_string(user)));
    };
    tables.heading(std::string("The first 20 products of a ") + kind + " user, who has " +
                       std::to_string(by_key().first),
                   "x filter");
    tables.compare<Found>({{"attribute filter", by_attribute}, {"full-text key", by_key}});
}

/// The client asks the index about each of several words before it searches.
void compare_word_checks(const Tables& tables, const Store& store) {
    using Ids = std::vector<std::uint64_t>;
    struct Hit {
        std::uint64_t id;
    };
    const std::string words =
        std::string(shop::searched_word) + " userkey_" + std::to_string(shop::common_user);
    const auto plain = [&] {
        Ids ids;
        Session(store).execute(
            Statement("SELECT id FROM product WHERE MATCH(?) LIMIT 20 OPTION max_matches=20",
                      match_text(words)),
            [&](const Row& row) { ids.push_back(row.uint64(0)); });
        return ids;
    };
    const auto fluent = [&] {
        Ids ids;
        for (const Hit& hit : Session(store)
                                  .query<Product>()
                                  .match(words)
                                  .limit(page_size)
                                  .select<Hit>()
                                  .to_vector()) {
            ids.push_back(hit.id);
        }
        return ids;
    };
    tables.heading("The first 20 ids for two words", "x plain");
    tables.compare<Ids>({{"plain", plain}, {"fluent, words checked", fluent}});
}

/// The server's mean is a float's. The client fetches every number to give the exact one.
void compare_means(const Tables& tables, const Store& store) {
    struct Mean {
        double value;
    };
    const auto rounded_mean = [&](const Expression<Product>& mean) {
        const auto query = Session(store).query<Product>().match(shop::searched_word);
        return std::lround(query.select<Mean>().with(&Mean::value, mean).first().value().value);
    };
    tables.heading("The mean price of the products with one word", "x server");
    tables.compare<long>(
        {{"by the server", [&] { return rounded_mean(sphinxql("AVG(price)")); }},
         {"exact, by the client", [&] { return rounded_mean(average_of(&Product::price)); }}});
}

} // namespace

int run_search_benchmark(const Config& config, bool quick, std::ostream& out) {
    const std::size_t product_count = quick ? 50'000 : 300'000;
    const LocalServer server(shop::indexes());
    const StoreOptions options{server.endpoint(), load(config), shop::conventions()};
    const Store store(options);
    {
        Session session(store);
        shop::fill(session, product_count);
    }
    out << "A local searchd on a Unix socket, with " << product_count << " generated products.\n"
        << "CPU time and allocated bytes are the client's, for one operation.\n";

    const Tables tables(out, quick);
    try {
        compare_levels(tables, store);
        compare_word_checks(tables, store);
        compare_means(tables, store);
        compare_backends(tables, options, config);
        compare_keys(tables, store, shop::rare_user, "rare");
        compare_keys(tables, store, shop::common_user, "common");
    } catch (const Disagreement& disagreement) {
        out << "FAILED: " << disagreement.what() << '\n';
        return 1;
    }
    return 0;
}

} // namespace jsonplug::bench
