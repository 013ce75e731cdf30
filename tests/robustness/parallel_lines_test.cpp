// Most telling under ThreadSanitizer: ./dev.sh tsan
#include "support/catch.hpp"
#include "support/files.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <atomic>
#include <random>
#include <sstream>
#include <thread>

namespace {

/// Its converter counts its calls, and throws for -1.
struct Counted {
    int number = 0;
};
std::atomic<int> conversions = 0;
std::atomic<bool> ran_on_worker = false;
const std::thread::id main_thread = std::this_thread::get_id();

} // namespace

template <> struct jsonplug::Converter<Counted> {
    static int to_json(const Counted& counted) { return counted.number; }
    static Counted from_json(int number) {
        ++conversions;
        if (std::this_thread::get_id() != main_thread) {
            ran_on_worker = true;
            ran_on_worker.notify_one();
        }
        return number != -1 ? Counted{number} : throw std::logic_error("a bug");
    }
};

namespace jsonplug::test {
namespace {

struct Event {
    int id;
    std::optional<std::string> note;
    std::vector<int> values;
};

std::string mixed_lines(int count) {
    std::mt19937 random(3);
    std::string text = "\xEF\xBB\xBF";
    for (int id = 0; id < count; ++id) {
        const std::string start = "{\"id\":" + std::to_string(id);
        switch (random() % 40) {
        case 0:
            text += random() % 2 == 0 ? "\n" : " // only a comment\n";
            break;
        case 1:
            text += start + (random() % 2 == 0 ? ",\n" : ",\"values\":[true]}\n");
            break;
        case 2:
            text += start + ",\"values\":[],\"note\":\"" + std::string(random() % 2000, 'x') +
                    "\"}\r\n";
            break;
        case 3:
            text += start + ",\"values\":[]}" + (random() % 2 == 0 ? "\r{}\n" : "{}\n");
            break;
        default:
            text += start + ",\"values\":[" + std::to_string(random() % 100) + "]}\n";
        }
    }
    return text + "{\"id\":0,\"values\":[]}";
}

/// A blank line that makes an input large enough for threads.
const std::string ballast = std::string(std::size_t{2} << 20U, ' ') + '\n';

std::string numbers(int count, int replaced = -1) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += std::to_string(number == replaced ? -1 : number) + "\n";
    }
    return text;
}

} // namespace

TEST_CASE("for_each_line gives what read_lines gives, with any number of threads") {
    const TemporaryFolder folder;
    const auto file = folder.write("events.jsonl", mixed_lines(24000));
    const ReadOptions options{.allow_comments = true};
    for (const BackendInfo& backend : list_backends({})) {
        const auto json = load(Config{.backend = backend.name, .limits = {.max_bytes = 1500}});
        const auto outcome = [&](const Result<Event>& event, std::size_t line) {
            return std::to_string(line) + " " +
                   (event ? json->serialize(*event)
                          : std::to_string(event.error().offset) + event.error().message());
        };
        std::vector<std::string> expected;
        auto records = read_lines<Event>(*json, file, options);
        for (const Result<Event>& event : records) {
            expected.push_back(outcome(event, records.reader().position().line));
        }
        for (const std::size_t threads : {0U, 1U, 5U}) {
            INFO(backend.name << " on " << threads << " threads");
            std::vector<std::string> given;
            for_each_line<Event>(*json, file, {.threads = threads, .read = options},
                                 [&](Result<Event>& event, std::size_t line) {
                                     given.push_back(std::this_thread::get_id() == main_thread
                                                         ? outcome(event, line)
                                                         : "another thread");
                                 });
            // Without the parentheses, a failure would print every line.
            CHECK((given == expected));
        }
    }
}

TEST_CASE("for_each_line takes lines of a few bytes, with either ending and with none") {
    std::string text;
    for (int number = 0; number < 600000; ++number) {
        text += number % 3 == 0 ? "\n" : number % 3 == 1 ? "1\r\n" : " 2\n";
    }
    std::size_t right = 0;
    for_each_line<std::size_t>(*load(Config{}), std::istringstream(text + "0\r"), {.threads = 2},
                               [&](const Result<std::size_t>& number, std::size_t line) {
                                   right += number.value() == (line - 1) % 3 ? 1 : 0;
                               });
    CHECK(right == 400001);
}

TEST_CASE("an exception from the callback stops the workers and reaches the caller") {
    const auto json = load(Config{});
    std::istringstream input(numbers(200000) + ballast);
    conversions = 0;
    ran_on_worker = false;
    const auto stop = [](const Result<Counted>& /*line*/) {
        ran_on_worker.wait(false);
        throw std::range_error("enough");
    };
    CHECK_THROWS_AS(for_each_line<Counted>(*json, input, {.threads = 3}, stop), std::range_error);
    CHECK(conversions < 20000);
}

TEST_CASE("an exception from a converter comes after the lines before it") {
    const auto json = load(Config{});
    int visited = 0;
    const auto count = [&](Result<Counted>& line) { visited += line->number == visited ? 1 : 0; };
    CHECK_THROWS_AS(for_each_line<Counted>(*json, std::istringstream(numbers(9000, 5555) + ballast),
                                           {.threads = 3}, count),
                    std::logic_error);
    CHECK(visited == 5555);
}

TEST_CASE("an exception from the stream comes after the lines before it") {
    struct Stopped {};
    struct Socket : std::stringbuf {
        using std::stringbuf::stringbuf;
        int_type underflow() override { throw Stopped(); }
    };
    const int count = GENERATE(10, 200000);
    Socket socket(numbers(count), std::ios::in);
    int visited = 0;
    CHECK_THROWS_AS(
        for_each_line<int>(*load(Config{}), std::istream(&socket), {.threads = 3},
                           [&](Result<int>& line) { visited += *line == visited ? 1 : 0; }),
        Stopped);
    CHECK(visited == count);
}

TEST_CASE("a short input is read on the caller's thread alone") {
    ran_on_worker = false;
    conversions = 0;
    for_each_line<Counted>(*load(Config{}), std::istringstream(numbers(50)), {.threads = 3},
                           [](Result<Counted>& line) { CHECK(conversions == line->number + 1); });
    CHECK_FALSE(ran_on_worker);
}

TEST_CASE("threads take over a small input whose lines are slow") {
    ran_on_worker = false;
    int visited = 0;
    for_each_line<Counted>(*load(Config{}), std::istringstream(numbers(20000)), {.threads = 2},
                           [&](Result<Counted>& line) {
                               if (line->number == 0) {
                                   std::this_thread::sleep_for(std::chrono::milliseconds(15));
                               } else if (line->number == 100) {
                                   ran_on_worker.wait(false);
                               }
                               visited += line->number == visited ? 1 : 0;
                           });
    CHECK(visited == 20000);
}

TEST_CASE("for_each_line reports input that cannot be read") {
    const auto json = load(Config{});
    std::vector<ErrorCode> codes;
    const auto note = [&](Result<Counted>& line) { codes.push_back(line.error().code); };
    std::istringstream input;
    for_each_line<Counted>(*json, input, {}, note);
    input.setstate(std::ios::badbit);
    for_each_line<Counted>(*json, input, {}, note);
    CHECK(codes == std::vector{ErrorCode::io});
    CHECK_THROWS_AS(for_each_line<Counted>(*json, "/no/such/file", {}, note), Error);
}

} // namespace jsonplug::test
