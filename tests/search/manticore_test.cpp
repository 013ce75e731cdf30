#include "search/library.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <iostream>

// What only Manticore has. A test that needs one of its libraries is skipped unless
// JSONPLUG_SEARCHD names a server that has it.
namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;

/// `part` is a library of Manticore's, as its version text names it.
bool has(Library& library, const std::string& part) {
    std::string version;
    library.session.execute(Statement("SHOW STATUS LIKE 'version'"),
                            [&](const Row& row) { version = row.text(1); });
    const bool found = version.find("(" + part + " ") != std::string::npos;
    std::cout << (found ? ""
                        : "SKIPPED: the server is not a Manticore with its " + part + " library\n");
    return found;
}

struct Picture {
    std::uint64_t id = 0;
    std::string title{};
    std::vector<float> embedding{};

    bool operator==(const Picture&) const = default;
};

TEST_CASE_METHOD(Library, "a replicated table is read by its name, and written with its cluster") {
    session.save(classics());
    CHECK(session.query<Book>("shop:book").count() == 5);
    CHECK(Statement("?", Identifier{"shop:book"}).sql() == "`shop`:`book`");
    CHECK(error_of([&] { session.query<Book>("a:b:c"); }).code == Code::usage);
    // No cluster is set up, so the server's complaint shows what it was sent.
    const auto names_cluster = [](const SearchError& error) {
        CHECK(error.code == Code::server);
        CHECK_THAT(error.what(),
                   contains("'book' is not in any cluster") || contains("unexpected $undefined"));
    };
    names_cluster(error_of([&] { session.save(Book{9}, "shop:book"); }));
    names_cluster(error_of([&] { session.remove<Book>(1, "shop:book"); }));
    names_cluster(error_of([&] { session.query<Book>("shop:book").update(set(&Book::year, 1)); }));
}

TEST_CASE_METHOD(Library, "an update that disables a secondary index goes through") {
    if (!has(*this, "secondary")) {
        return;
    }
    session.save(numbered_books(4500));
    session.execute(Statement("FLUSH RAMCHUNK book"));
    const Reply reply =
        session.execute(Statement("UPDATE book SET year=0 WHERE id=1").accept_warnings());
    CHECK_THAT(reply.warnings.at(0), contains("secondary index disabled"));
    CHECK(books().update(set(&Book::price, 8)) == 4500);
    CHECK(books().where(field(&Book::price) == 8).count() == 4500);
}

TEST_CASE_METHOD(Library, "a store can keep the collation that secondary indexes need") {
    StoreOptions options = options_for(server.endpoint());
    options.collation = Collation::server_default;
    std::string collation;
    Session(Store(options)).execute(Statement("SHOW VARIABLES"), [&](const Row& row) {
        collation += row.text(0) == "collation_connection" ? row.text(1) : "";
    });
    CHECK(collation == "libc_ci");
}

TEST_CASE("vectors are saved, and found by their distance") {
    if (Library plain; !has(plain, "knn")) {
        const auto query =
            plain.session.query<Picture>().nearest(&Picture::embedding, std::vector{1.0F}, 1);
        CHECK(error_of([&] { Query(query).order_by(&Picture::id).fetch(); }).code == Code::usage);
        CHECK_THAT(error_of([&] { Query(query).match("cat").fetch(); }).what(),
                   contains("takes no match"));
        return;
    }
    Library library(LocalServer::real_time_index(
        "picture",
        {"rt_field = title", "rt_attr_string = title", "rt_attr_float_vector = embedding",
         R"(knn = {"attrs":[{"name":"embedding","type":"hnsw","dims":2,"hnsw_similarity":"L2"}]})"}));
    const std::vector<Picture> saved{
        {1, "cat", {0.5F, 0}}, {2, "dog", {-3, 4}}, {3, "cat", {9, 9}}, {4, "dog", {0, -1.25F}}};
    library.session.save(saved);
    if (GENERATE(false, true)) {
        library.session.execute(Statement("FLUSH RAMCHUNK picture"));
    }
    CHECK(library.session.query<Picture>().to_vector() == saved);

    const auto nearest = [&](std::size_t count) {
        return library.session.query<Picture>().nearest(&Picture::embedding,
                                                        std::vector{0.0F, 0.0F}, count);
    };
    CHECK(nearest(3).to_vector() == std::vector{saved[0], saved[3], saved[1]});
    CHECK(nearest(1).offset(1).to_vector() == std::vector{saved[3]});
    CHECK(nearest(2).where(field(&Picture::title) != "dog").to_vector() ==
          std::vector{saved[0], saved[2]});
    struct Hit {
        float distance;
    };
    CHECK(
        nearest(1).select<Hit>().with(&Hit::distance, knn_distance()).to_vector().at(0).distance ==
        0.25F);
    CHECK(error_of([&] { nearest(1).remove(); }).code == Code::usage);
    CHECK_THAT(error_of([&] { library.session.save(Picture{5, "", {1}}); }).what(),
               contains("needs 2 values"));
}

} // namespace
} // namespace jsonplug::search::test
