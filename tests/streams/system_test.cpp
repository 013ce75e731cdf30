// What depends on the system: the end of threads and of the process, descriptors, memory.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <jsonplug/backends.hpp>

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include <sstream>
#include <thread>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

std::string times(std::size_t count, std::string_view text) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The most that the heap has grown at any look. It stays 0 under a sanitizer.
class HeapWatch {
public:
    void look() { peak_ = std::max(peak_, in_use()); }
    std::size_t growth() const { return peak_ - start_; }

private:
    static std::size_t in_use() {
        const auto heap = ::mallinfo2();
        return heap.uordblks + heap.hblkhd;
    }

    std::size_t start_ = in_use();
    std::size_t peak_ = start_;
};

/// Takes any amount of text and keeps none, or gives one text again and again.
class Endless : public std::streambuf {
public:
    explicit Endless(std::string text = {}, std::size_t repeats = 0)
        : text_(std::move(text)), repeats_(repeats) {}

    HeapWatch heap;
    std::size_t written = 0;

private:
    std::streamsize xsputn(const char* /*bytes*/, std::streamsize size) override {
        heap.look();
        written += static_cast<std::size_t>(size);
        return size;
    }

    int_type underflow() override {
        heap.look();
        if (repeats_ == 0) {
            return traits_type::eof();
        }
        --repeats_;
        setg(text_.data(), text_.data(), text_.data() + text_.size());
        return traits_type::to_int_type(text_.front());
    }

    std::string text_;
    std::size_t repeats_;
};

} // namespace

TEST_CASE("every backend works in the destructors of static and thread-local objects") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        // Freed memory is overwritten, so that a use of it shows without a sanitizer.
        const std::string program = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0 MALLOC_PERTURB_=1 "
                                    "JSONPLUG_BACKEND=" +
                                    json->name() + " " + shell_word(AT_EXIT_PROGRAM);
        const CommandResult used_before = run_command(program);
        CHECK(used_before.status == 0);
        CHECK(used_before.out == times(7, "ok\n"));
        const CommandResult first_use = run_command(program + " first");
        CHECK(first_use.status == 0);
        CHECK(first_use.out == times(3, "ok\n"));
    }
}

TEST_CASE("plugins are found after a change of folder, though core was found by a relative path") {
    const fs::path core = CORE_FILE;
    const CommandResult result =
        run_command("cd " + shell_word(core.parent_path()) + " && LD_LIBRARY_PATH=. " +
                    shell_word(CHANGE_FOLDER_PROGRAM));
    CHECK(result.out == std::to_string(list_backends({}).size()));
}

TEST_CASE("for_each_line does without threads that cannot be started") {
    pthread_attr_t usual;
    pthread_attr_t impossible;
    ::pthread_getattr_default_np(&usual);
    ::pthread_attr_init(&impossible);
    ::pthread_attr_setstacksize(&impossible, std::size_t{1} << 50U);
    ::pthread_setattr_default_np(&impossible);
    CHECK_THROWS_AS(std::thread([] {}).join(), std::system_error);
    std::size_t sum = 0;
    CHECK_NOTHROW(for_each_line<std::size_t>(
        builtin(), std::istringstream(times(30000, "1" + std::string(80, ' ') + "\n")),
        {.threads = 4}, [&](const Result<std::size_t>& number) { sum += number.value(); }));
    ::pthread_setattr_default_np(&usual);
    CHECK(sum == 30000);
}

TEST_CASE("a thread whose first read comes while it ends leaves no memory behind") {
    pthread_key_t key{};
    REQUIRE(::pthread_key_create(&key, [](void* json) {
                static_cast<const JsonObjectSerializer*>(json)->deserialize<int>(
                    std::istringstream("7" + std::string(mebibyte / 2, ' ')));
            }) == 0);
    for (const Serializer& json : all_backends()) {
        HeapWatch heap;
        for (int i = 0; i < 10; ++i) {
            std::thread([&] { ::pthread_setspecific(key, json.get()); }).join();
        }
        heap.look();
        CHECK(heap.growth() < mebibyte);
    }
    ::pthread_key_delete(key);
}

TEST_CASE("a file that is named by an open descriptor is added to, not replaced") {
    const TemporaryFolder folder;
    const fs::path log = folder.write("log", "");
    const int descriptor = ::open(log.c_str(), O_WRONLY | GENERATE(0, O_APPEND));
    const std::string number = std::to_string(descriptor);
    fs::create_symlink("/dev/fd/" + number, folder.path() / "link");
    const fs::path path = std::array<fs::path, 4>{"/dev/fd/" + number, "/proc/self/fd/" + number,
                                                  "/proc/thread-self/fd/" + number,
                                                  folder.path() / "link"}[GENERATE(0U, 1U, 2U, 3U)];

    REQUIRE(::write(descriptor, "before\n", 7) == 7);
    builtin().write_file(path, 1);
    RecordWriter writer(builtin(), path);
    writer.write(2);
    writer.finish();
    REQUIRE(::write(descriptor, "after\n", 6) == 6);
    CHECK(file_content(log) == "before\n1\n2\nafter\n");

    ::close(descriptor);
    CHECK(builtin().try_write_file(path, 3).error().code == ErrorCode::io);
}

TEST_CASE("a descriptor that is open for reading is refused, and a socket is written") {
    const TemporaryFolder folder;
    const fs::path input = folder.write("input", "old");
    const int reading = ::open(input.c_str(), O_RDONLY);
    CHECK(builtin().try_write_file("/dev/fd/" + std::to_string(reading), 1).error().code ==
          ErrorCode::io);
    CHECK(file_content(input) == "old");

    int pair[2];
    REQUIRE(::socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
    builtin().write_file("/dev/fd/" + std::to_string(pair[0]), 12);
    char received[8]{};
    CHECK(::read(pair[1], received, sizeof received) == 3);
    CHECK(std::string(received) == "12\n");
    for (const int descriptor : {reading, pair[0], pair[1]}) {
        ::close(descriptor);
    }
}

TEST_CASE("writing to a stream needs little memory, however large the document or one value is") {
    const std::string text(8 * mebibyte, 'x');
    const auto check = [](const auto& object, const WriteOptions& options) {
        const Serializer& json = all_backends().back();
        Endless sink;
        std::ostream stream(&sink);
        json->serialize(object, stream, options);
        CHECK(sink.written > 8 * mebibyte);
        CHECK(sink.heap.growth() < mebibyte);
    };
    check(std::vector<std::string>(9000, text.substr(0, 1000)), {.pretty = true});
    check(text, {});
    check(text + "é", {.ascii = true});
    check(RawJson{'"' + text + '"'}, {});
    check(std::vector<std::byte>(7 * mebibyte), {});
}

TEST_CASE("reading a long input in pieces or on threads needs little memory") {
    // Now and then a record is large, and what it allocates must not pile up.
    const std::string lines = times(777, "\"short\"\n") + '"' + std::string(300000, 'x') + "\"\n";
    constexpr std::size_t repeats = 150;
    std::size_t count = 0;

    Endless source(lines, repeats);
    for_each_line<std::string>(builtin(), std::istream(&source), {.threads = 2},
                               [&](const Result<std::string>& line) { count += line ? 1 : 0; });
    CHECK(count == 778 * repeats);
    CHECK(source.heap.growth() < 24 * mebibyte);

    HeapWatch heap;
    PushReader reader(builtin());
    for (std::size_t i = 0; i < repeats; ++i) {
        reader.feed(lines);
        while (reader.next<std::string>()) {
            --count;
        }
        heap.look();
    }
    CHECK(count == 0);
    CHECK(heap.growth() < 4 * mebibyte);
}

} // namespace jsonplug::test
