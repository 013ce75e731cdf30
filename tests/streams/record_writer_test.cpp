// How a RecordWriter ends.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <sstream>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

struct WithWarnings {
    TemporaryFolder folder;
    fs::path file = folder.path() / "rows";
    std::vector<std::string> warnings;
    Serializer json =
        load(Config{.on_warning = [this](std::string_view text) { warnings.emplace_back(text); }});

    std::ptrdiff_t file_count() const {
        return std::distance(fs::directory_iterator(folder.path()), {});
    }
};

} // namespace

TEST_CASE_METHOD(WithWarnings, "a record writer finishes a stream or a new file by itself") {
    std::ostringstream out;
    RecordWriter(*json, out, Layout::array).write(1);
    CHECK(out.str() == "[\n1\n]\n");

    RecordWriter writer(*json, file);
    writer.write(2);
    writer = RecordWriter(*json, out);
    CHECK(file_content(file) == "2\n");
    CHECK(file_count() == 1);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(WithWarnings, "only finish replaces a file, and other records lie beside it") {
    {
        RecordWriter writer(*json, file);
        writer.write(1);
        folder.write("rows", "old");
    }
    RecordWriter(*json, file, Layout::array).write(2);
    CHECK(file_content(file) == "old");
    CHECK(file_content(folder.path() / "rows.unfinished") == "1\n");
    CHECK(file_content(folder.path() / "rows.2.unfinished") == "[\n2\n]\n");
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0], contains("without finish()") && contains("rows.unfinished"));

    RecordWriter(*json, file, Layout::array).finish();
    CHECK(file_content(file) == "[]\n");
    CHECK(file_count() == 3);
}

TEST_CASE_METHOD(WithWarnings, "an exception or abandon leaves the records unfinished") {
    std::ostringstream out;
    const auto fail = [&](auto& target) {
        RecordWriter writer(*json, target, Layout::array);
        writer.write(1);
        throw std::range_error("no more");
    };
    CHECK_THROWS_AS(fail(out), std::range_error);
    CHECK_THROWS_AS(fail(file), std::range_error);
    CHECK(out.str() == "[\n1");
    {
        RecordWriter writer(*json, file);
        writer.write(1);
        writer.abandon();
        CHECK_THROWS_AS(writer.finish(), Error);
    }
    CHECK(file_count() == 0);
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(WithWarnings,
                 "a writer that begins and ends during another's exception finishes") {
    const auto fail = [&] {
        const std::shared_ptr<void> on_exit(nullptr,
                                            [&](void*) { RecordWriter(*json, file).write(1); });
        throw std::range_error("no more");
    };
    CHECK_THROWS_AS(fail(), std::range_error);
    CHECK(file_content(file) == "1\n");
}

TEST_CASE_METHOD(WithWarnings, "a failure in the destructor is a warning") {
    std::ostringstream out;
    {
        const RecordWriter writer(*json, out, Layout::array);
        out.setstate(std::ios::badbit);
    }
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], contains("cannot write to the stream"));
}

TEST_CASE_METHOD(WithWarnings,
                 "a record writer keeps to its file when the program changes folder") {
    const fs::path usual = fs::current_path();
    fs::current_path(folder.path());
    RecordWriter writer(*json, fs::path("rows"));
    fs::current_path(usual);
    writer.write(1);
    writer.finish();
    CHECK(file_content(file) == "1\n");
}

} // namespace jsonplug::test
