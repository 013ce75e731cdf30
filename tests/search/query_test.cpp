#include "search/library.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
template <class Value> using Counts = std::vector<FacetValue<Value>>;

const auto details = field(&Book::details);
const auto rating = details[&Details::rating];
const auto language = details[&Details::language];

struct Classics : Library {
    Classics() { session.save(classics()); }

    Ids where(const Condition<Book>& condition) const { return ids_of(books().where(condition)); }
};

template <class Value> Counts<Value> by_value(Counts<Value> counts) {
    std::ranges::sort(counts, {}, &FacetValue<Value>::value);
    return counts;
}

TEST_CASE_METHOD(Classics, "documents come back without their full-text-only members") {
    std::vector<Book> expected = classics();
    for (Book& book : expected) {
        book.text.clear();
    }
    CHECK(books().to_vector() == expected);
    CHECK(session.find<Book>(2) == expected[1]);
    CHECK_FALSE(session.find<Book>(6).has_value());
    CHECK_THAT(books().sql(), !contains("text") && !contains("user_id_key"));
}

TEST_CASE_METHOD(Classics, "a computed member is matched like a field") {
    CHECK(ids_of(books().match_in("user_id_key", "userkey_42")) == Ids{1, 2});
    CHECK(ids_of(books().match_in("user_id_key", "userkey_42").match("ocean")) == Ids{2});
    CHECK(ids_of(books().match_in(&Book::title, "planet")) == Ids{4});
    CHECK(books().match_in({&Book::title, &Book::text}, "planet").count() == 3);
}

TEST_CASE_METHOD(Classics, "conditions on members combine with and or and not") {
    const auto year = field(&Book::year);
    const auto genre = field(&Book::genre);
    CHECK(where(year.between(1922, 1965) && genre == "sf") == Ids{1, 2});
    CHECK(where(year < 1900 || (genre == "sf" && !(year <= 1965))) == Ids{3, 4});
    CHECK(where(genre != "sf") == Ids{3, 5});
    CHECK(where(genre.in({"SF", "romance"})) == Ids{3, 5});
    CHECK(where(year.in(std::vector<int>{})).empty());
    CHECK(where(year > 1961.5) == Ids{1, 4});
    CHECK(where(field(&Book::price) > 12) == Ids{2, 4, 5});
    CHECK(where(field(&Book::price) == 19.99) == Ids{4});
    CHECK(where(field(&Book::shelves).contains(3)) == Ids{4, 5});
    CHECK(where(!field(&Book::shelves).contains(2)) == Ids{3, 5});
}

/// Checks every comparison, in WHERE and as an expression, against C++.
template <class Member, class Bound>
void check_comparisons(const Library& library, const Field<Book, Member>& place,
                       const std::vector<std::pair<std::uint64_t, Member>>& values, Bound bound) {
    const std::array conditions{place == bound, place != bound,
                                place<bound, place <= bound, place> bound, place >= bound};
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        Ids expected;
        for (const auto& [id, value] : values) {
            const bool less = std::cmp_less(value, bound);
            const bool equal = std::cmp_equal(value, bound);
            if (std::array{equal, !equal, less, less || equal, !less && !equal, !less}[i]) {
                expected.push_back(id);
            }
        }
        for (const Condition<Book>& form : {conditions[i], !!conditions[i]}) {
            const Query<Book> query = library.books().where(form);
            INFO(query.sql());
            CHECK(ids_of(query) == expected);
        }
    }
}

TEST_CASE_METHOD(Library, "integers compare as in C++ at the ends of their ranges") {
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 63U;
    const std::vector<Book> saved{
        {.id = 1, .year = 0, .user_id = INT64_MIN, .details = {INT64_MIN}},
        {.id = 5, .year = 5, .user_id = -1, .details = {-1}},
        {.id = top_bit - 1, .year = INT32_MAX, .user_id = 16777217, .details = {16777217}},
        {.id = top_bit, .year = 1U << 31U, .user_id = UINT32_MAX, .details = {UINT32_MAX}},
        {.id = UINT64_MAX, .year = UINT32_MAX, .user_id = INT64_MAX, .details = {INT64_MAX}}};
    session.save(saved);
    REQUIRE(books().to_vector() == saved);
    CHECK(books().for_each([](Book&&) {}) == saved.size());

    const auto check = [&]<class Member>(const Field<Book, Member>& place, auto get) {
        std::vector<std::pair<std::uint64_t, Member>> values;
        values.reserve(saved.size());
        for (const Book& book : saved) {
            values.emplace_back(book.id, std::invoke(get, book));
        }
        for (const std::int64_t bound : std::array<std::int64_t, 9>{
                 INT64_MIN, -1, 0, 5, 16777216, INT32_MAX, UINT32_MAX, 1LL << 32U, INT64_MAX}) {
            check_comparisons(*this, place, values, bound);
        }
        check_comparisons(*this, place, values, top_bit);
        check_comparisons(*this, place, values, UINT64_MAX);
    };
    check(field(&Book::id), &Book::id);
    check(field(&Book::year), &Book::year);
    check(field(&Book::user_id), &Book::user_id);
    check(details[&Details::page_count], [](const Book& book) { return book.details.page_count; });
}

TEST_CASE_METHOD(Classics, "JSON numbers compare as numbers whatever their spelling") {
    CHECK(where(rating > 2) == Ids{1, 2, 3});
    CHECK(where(rating == 2) == Ids{5});
    CHECK(where(details["rating"] > 2) == Ids{1, 2, 3});
    CHECK(where(details["pageCount"].in({98, 730})) == Ids{4, 5});
    CHECK(where(details[&Details::sales]["uk"] >= 7) == Ids{1});
    CHECK(where(details[&Details::awards][1] == "Nebula") == Ids{1});
    CHECK(where(details[&Details::awards].contains("Hugo")) == Ids{1, 4});
}

TEST_CASE_METHOD(Classics, "a missing JSON value is neither zero nor empty nor false") {
    CHECK(where(rating < 3) == Ids{2, 5});
    CHECK(where(details["absent"] < 5).empty());
    CHECK(where(language == "") == Ids{5});
    CHECK(where(details[&Details::in_print] == false) == Ids{2});
    CHECK(where(language != "en") == Ids{2, 4, 5});
    CHECK(where(!rating.exists()) == Ids{4});
}

TEST_CASE_METHOD(Classics, "text equality minds case unless the store says otherwise") {
    CHECK(where(field(&Book::genre) == "SF") == Ids{5});
    CHECK(where(language == "EN").empty());
    StoreOptions options = options_for(server.endpoint());
    options.collation = Collation::ignore_case;
    const Session lenient{Store(options)};
    CHECK(lenient.query<Book>().where(field(&Book::genre) == "SF").count() == 4);
    CHECK(lenient.query<Book>().where(field(&Book::genre) != "SF").count() == 1);
}

TEST_CASE_METHOD(Classics, "what the server cannot do is refused with the reason") {
    CHECK_THAT(error_of([&] { where(field(&Book::year) == "x"); }).what(),
               contains("year, which is an integer, with text"));
    CHECK_THAT(error_of([&] { where(field(&Book::genre) < "x"); }).what(), contains("equality"));
    CHECK_THAT(error_of([&] { where(field(&Book::text) == "x"); }).what(), contains("match_in"));
    CHECK_THAT(error_of([&] { books().order_by(details["x"]); }).what(), contains("as<Type>()"));
    CHECK_THAT(error_of([&] { books().match_in("titel", "x"); }).what(), contains("titel"));
    CHECK(error_of([&] { books().limit(1).remove(); }).code == Code::usage);
    CHECK(error_of([&] { session.query<Book>("a b"); }).code == Code::usage);
    CHECK(error_of([&] { books().fetch().facet(&Book::year); }).code == Code::usage);
}

TEST_CASE_METHOD(Classics, "results are sorted by members and by JSON numbers") {
    CHECK(ids_of(books().order_by(&Book::genre).order_by(&Book::year, Order::descending)) ==
          Ids{5, 3, 4, 1, 2});
    CHECK(ids_of(books().order_by(details[&Details::page_count])) == Ids{4, 2, 1, 5, 3});
    CHECK(ids_of(books().order_by(details["rating"].as<double>(), Order::descending)) ==
          Ids{3, 1, 2, 5, 4});
    CHECK(ids_of(books().order_by(sphinxql("ABS(year-?)", 1962)).offset(1).limit(2)) == Ids{1, 4});
    CHECK(books().order_by(&Book::price).first()->title == "Emma");
}

TEST_CASE_METHOD(Classics, "the ranker and the field weights decide the order") {
    struct Hit {
        std::uint64_t id;
        int rank;
    };
    const auto best = [](const Query<Book>& query) {
        return *query.select<Hit>().with(&Hit::rank, weight()).first();
    };
    CHECK(best(books().match("planet").field_weight(&Book::title, 9)).id == 4);
    CHECK(best(books().match("planet").field_weight(&Book::text, 9)).id == 1);
    CHECK(best(books().match("planet").ranker(Ranker::wordcount).field_weight(&Book::title, 9))
              .rank == 9);
    CHECK(best(books().match("planet").rank_by("year")).rank == 1966);
}

TEST_CASE_METHOD(Classics, "groups are projected with their aggregates") {
    struct Genre {
        std::string name;
        std::string title;
        std::string language;
        std::uint64_t books;
        std::int64_t pages;
        std::uint32_t first;
        float dearest;
        double mean_year;
    };
    const auto groups = books()
                            .group_by(&Book::genre)
                            .order_in_group(&Book::year)
                            .order_by(group_size(), Order::descending)
                            .select<Genre>()
                            .with(&Genre::name, group_key())
                            .with(&Genre::language, language)
                            .with(&Genre::books, group_size())
                            .with(&Genre::pages, sum_of(details[&Details::page_count]))
                            .with(&Genre::first, min_of(&Book::year))
                            .with(&Genre::dearest, max_of(&Book::price))
                            .with(&Genre::mean_year, average_of(&Book::year))
                            .to_vector();
    REQUIRE(groups.size() == 3);
    const Genre& top = groups[0];
    CHECK((top.name + top.title + top.language) == "sfSolarispl");
    CHECK(top.books == 3);
    CHECK(top.pages == 714);
    CHECK(top.first == 1961);
    CHECK(top.dearest == 19.99F);
    CHECK(top.mean_year == 1964);
    CHECK(books().group_by(&Book::shelves).count() == 3);
    CHECK_THAT(error_of([&] { books().select<Genre>().fetch(); }).what(), contains("member name"));
}

TEST_CASE_METHOD(Classics, "items and facets and metadata take one round trip") {
    const std::uint64_t before = store.stats().round_trips;
    const auto in_print = details[&Details::in_print];
    const auto results = books()
                             .match("planet")
                             .where(field(&Book::year) > 0 || rating > 0)
                             .limit(1)
                             .facet(&Book::genre)
                             .facet(&Book::shelves, 1)
                             .facet(&Book::price)
                             .facet(language)
                             .facet(in_print)
                             .facet(details[&Details::awards])
                             .fetch();
    CHECK(store.stats().round_trips == before + 1);
    CHECK(results.items.size() == 1);
    CHECK(results.meta.total_found == 3);
    REQUIRE(results.meta.keywords.size() == 1);
    CHECK(results.meta.keywords[0].word == "planet");
    CHECK(results.meta.keywords[0].documents == 3);
    CHECK(results.facet(&Book::genre) == Counts<std::string>{{"sf", 3}});
    CHECK(results.facet(&Book::shelves) == Counts<std::uint32_t>{{2, 3}});
    CHECK(by_value(results.facet(&Book::price)) ==
          Counts<float>{{9.5F, 1}, {12.25F, 1}, {19.99F, 1}});
    CHECK(by_value(results.facet(language)) == Counts<std::string>{{"en", 1}, {"pl", 1}});
    CHECK(by_value(results.facet(in_print)) == Counts<bool>{{false, 1}, {true, 1}});
    CHECK(results.facet(details[&Details::awards]) ==
          Counts<std::string>{{"Hugo", 2}, {"Nebula", 1}});
}

TEST_CASE_METHOD(Library, "results and facets and groups are not cut at 20 or 1000") {
    session.save(numbered_books(2500));
    const auto results = books().facet(&Book::year).fetch();
    CHECK(results.items == numbered_books(2500));
    CHECK(results.facet(&Book::year).size() == 2500);
    CHECK(books().limit(2000).to_vector().size() == 2000);
    CHECK(books().offset(1200).to_vector().size() == 1300);
    CHECK(ids_of(books().offset(2498).limit(20)) == Ids{2499, 2500});
    CHECK(books().offset(SIZE_MAX - 1).limit(SIZE_MAX).to_vector().empty());
    CHECK(books().limit(0).fetch().meta.total_found == 2500);
    CHECK(books().group_by(&Book::year).count() == 2500);
    CHECK_THAT(books().offset(40).limit(20).sql(), contains("max_matches=60,cutoff=0"));
}

TEST_CASE_METHOD(Library, "a limited facet counts exactly among many values") {
    std::vector<Book> saved = numbered_books(6000);
    for (const std::size_t i : {1500U, 3500U, 5999U}) {
        saved[i].year = 9999;
    }
    session.save(saved);
    CHECK(books().limit(1).facet(&Book::year, 1).fetch().facet(&Book::year) ==
          Counts<std::uint32_t>{{9999, 3}});
}

TEST_CASE_METHOD(Library, "for_each visits every match once and may use the session") {
    session.save(numbered_books(2500));
    std::uint64_t expected_id = 501;
    const auto visit = [&](Book&& book) {
        REQUIRE(book.id == expected_id++);
        session.remove<Book>(book.id);
    };
    CHECK(books().where(field(&Book::year) > 500).for_each(visit) == 2000);
    CHECK(books().count() == 500);
}

TEST_CASE_METHOD(Classics, "a row that does not fit names the document and the place") {
    session.execute(Statement("REPLACE INTO book (id,details) VALUES (9,?)",
                              R"({"pageCount":1,"awards":["x",5],"sales":{}})"));
    const SearchError error = error_of([&] { books().fetch(); });
    CHECK(error.code == Code::bad_row);
    CHECK(error.path == "/details/awards/1");
    CHECK_THAT(error.what(), contains("document 9"));

    struct Narrow {
        std::uint8_t year;
    };
    CHECK(error_of([&] { books().select<Narrow>().fetch(); }).path == "/year");
    CHECK(books().count() == 6);
}

TEST_CASE_METHOD(Classics, "a large id that is printed as negative is read as unsigned") {
    struct Hit {
        std::uint64_t id;
    };
    const auto hit = books().select<Hit>().with(&Hit::id, sphinxql("BIGINT(id)-3")).first();
    CHECK(hit->id == UINT64_MAX - 1);
}

/// Notes which hook gets the input, and lets core do the reading.
class HookRecorder final : public JsonObjectSerializer {
public:
    mutable std::vector<std::string> byte_inputs;

private:
    Outcome parse_stream(std::istream& /*input*/, EventSink& /*sink*/) const override {
        return Outcome::declined;
    }

    Outcome parse_bytes(std::span<const std::byte> input, EventSink& /*sink*/) const override {
        byte_inputs.emplace_back(reinterpret_cast<const char*>(input.data()), input.size());
        return Outcome::declined;
    }
};

TEST_CASE_METHOD(Library, "JSON attributes reach the store's serializer as byte spans") {
    const auto recorder = std::make_shared<HookRecorder>();
    StoreOptions options = options_for(server.endpoint());
    options.serializer = recorder;
    session.save(Note{1, {"[1,2]"}});
    struct Numbers {
        std::vector<int> body;
    };
    Session recorded{Store(options)};
    CHECK(recorded.query<Note>().select<Numbers>().first()->body == std::vector{1, 2});
    CHECK(recorder->byte_inputs == std::vector<std::string>{"[1,2]"});
    CHECK(Store({.endpoint = server.endpoint()}).serializer().name() == load()->name());
}

} // namespace
} // namespace jsonplug::search::test
