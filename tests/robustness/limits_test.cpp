// Hostile and huge input. No test here reads a clock: the sizes are such that quadratic cost would
// take hours, and run into CTest's time-out. The heap is capped by assertion.
#include "core/everywhere.hpp"
#include "robustness/heap.hpp"

#include <jsonplug/formats.hpp>

#include <pthread.h>

#include <functional>
#include <istream>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace jsonplug::test {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

struct N {
    int n;
};
struct Hashed {
    std::unordered_map<int, int> m;
    std::unordered_set<int> s;
};
struct Link {
    std::shared_ptr<Link> next;
};

struct Nest;
struct End {
    std::string text;
};
using Nested = std::variant<End, Nest>;
constexpr auto jsonplug_rules(For<Nested>) {
    return rule::rules(rule::tag("kind"));
}
struct Nest {
    std::vector<Nested> inner;
};

struct Shell;
struct Coat {
    explicit Coat(std::shared_ptr<Shell> shell) : inner(std::move(shell)) {}
    std::shared_ptr<Shell> inner;
};
constexpr auto jsonplug_rules(For<Coat>) {
    return rule::rules(rule::constructor<&Coat::inner>("inner"));
}
struct Shell : std::variant<Coat, End> {
    using variant::variant;
};

struct Sibling {
    std::variant<int, End> body;
};
constexpr auto jsonplug_rules(For<Sibling>) {
    return rule::rules(rule::field<&Sibling::body>.tagged_by("kind"));
}

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    text.reserve(piece.size() * count);
    while (count-- > 0) {
        text += piece;
    }
    return text;
}

/// A start, then one piece again and again, then an end.
class Generated : public std::streambuf {
public:
    Generated(std::string start, std::string piece, std::size_t count, std::string end = {})
        : start_(std::move(start)), piece_(std::move(piece)), end_(std::move(end)), left_(count) {
        offer(start_);
    }

private:
    int_type underflow() override {
        if (left_ > 0) {
            --left_;
            return offer(piece_);
        }
        return std::exchange(ended_, true) ? traits_type::eof() : offer(end_);
    }

    int_type offer(std::string& text) {
        setg(text.data(), text.data(), text.data() + text.size());
        return text.empty() ? traits_type::eof() : traits_type::to_int_type(text[0]);
    }

    std::string start_, piece_, end_;
    std::size_t left_;
    bool ended_ = false;
};

/// The most that the heap grew during `work`.
std::size_t heap_growth(const std::function<void()>& work) {
    const std::size_t before = heap::in_use();
    heap::reset_peak();
    work();
    return heap::peak() - before;
}

void on_stack_of(std::size_t size, std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_t thread{};
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, size);
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    REQUIRE(::pthread_create(&thread, &attributes, run, &work) == 0);
    ::pthread_join(thread, nullptr);
    ::pthread_attr_destroy(&attributes);
}

} // namespace

TEST_CASE("a million opening brackets are refused") {
    CHECK(heap_growth([] {
              CHECK(read_error<Value>(std::string(million, '[')).code == ErrorCode::too_deep);
              CHECK(read_error<RawJson>(std::string(million, '[')).code == ErrorCode::too_deep);
              CHECK(read_error<N>(repeated(R"({"x":)", million)).code == ErrorCode::too_deep);
          }) < 256 * mebibyte);
}

TEST_CASE("an endless stream, line or element is refused at max_bytes") {
    for (const Serializer& json : load_all({.limits = {.max_bytes = mebibyte}})) {
        const auto refusal_of = [](const auto& read) {
            Generated endless("[\"", std::string(4096, 'a'), SIZE_MAX);
            std::istream stream(&endless);
            CHECK(heap_growth([&] { CHECK(read(stream).code == ErrorCode::too_large); }) <
                  8 * mebibyte);
        };
        refusal_of(
            [&](std::istream& stream) { return json->try_deserialize<Value>(stream).error(); });
        refusal_of([&](std::istream& stream) {
            return RecordReader(*json, stream, Layout::lines).next<Value>()->error();
        });
        refusal_of([&](std::istream& stream) {
            return RecordReader(*json, stream, Layout::array).next<Value>()->error();
        });
    }
}

TEST_CASE("a cycle of pointers is refused on writing") {
    const auto link = std::make_shared<Link>();
    link->next = link;
    CHECK(write_refusal(link).starts_with("too_deep /next/next/"));
    link->next.reset();
}

TEST_CASE("a repeated key does not pay for the buckets of its hash table") {
    std::string map;
    std::string set;
    for (std::size_t key = 0; key < million; ++key) {
        map += '"' + std::to_string(key) + "\":0,";
        set += std::to_string(key) + ',';
    }
    const std::string text = R"({"m":{)" + map + R"("0":0},"s":[)" + set + "0]" +
                             repeated(R"(,"m":{"1":2},"s":[3])", million / 4) + '}';
    // What is tested lies in the descriptors, which all backends share.
    const auto hashed = builtin().deserialize<Hashed>(text, {.allow_repeated_keys = true});
    CHECK(hashed.m == std::unordered_map<int, int>{{1, 2}});
    CHECK(hashed.s == std::unordered_set{3});
}

TEST_CASE("a million keys, repeats or digits cost no more than their size") {
    std::string keys = "{";
    for (std::size_t key = 0; key < million; ++key) {
        keys += "\"" + std::to_string(key) + "\":1,";
    }
    keys.back() = '}';
    const std::string repeats = "{" + repeated(R"("n":2,)", million) + R"("n":2})";
    const std::string bodies = "{" + repeated(R"("body":1,)", million);
    const std::string digits = repeated("1234567890", million / 10);
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        CHECK(heap_growth([&] {
                  CHECK(json->deserialize<Value>(keys).size() == million);
                  CHECK(json->deserialize<std::map<int, int>>(keys).size() == million);
                  CHECK(json->deserialize<N>(repeats).n == 2);
                  CHECK(json->deserialize<Value>(repeats, {.allow_repeated_keys = true}) ==
                        Object{{"n", 2}});
                  CHECK(json->try_deserialize<Sibling>(bodies + R"("kind":"int"})").has_value());
                  CHECK(json->try_deserialize<Sibling>(bodies + R"("x":0})").error().code ==
                        ErrorCode::missing_field);
                  CHECK(json->deserialize<double>("0." + digits) == 0.12345678901234568);
                  CHECK((json->deserialize<Value>(digits) == BigInteger{digits}));
                  CHECK(json->try_deserialize<int>(digits).error().message().size() < 200);
              }) < 512 * mebibyte);
    }
}

TEST_CASE("variants nested to the limit with every tag last are read") {
    const std::string text = repeated(R"({"inner":[)", 255) + R"({"text":")" +
                             std::string(100'000, 'a') + R"(","kind":"End"})" +
                             repeated(R"(],"kind":"Nest"})", 255);
    for (const Serializer& json : all_backends()) {
        CHECK(json->serialize(json->deserialize<Nested>(text)).size() == text.size());
    }
}

TEST_CASE("after a 100 MB string and a million small documents, the memory is given back") {
    const std::string huge = '"' + std::string(100 * million, 'a') + "\\n\"";
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const std::size_t before = heap::in_use();
        CHECK(json->serialize(json->deserialize<std::string>(huge)).size() == huge.size());
        std::size_t sum = 0;
        for (std::size_t count = 0; count < million; ++count) {
            sum += json->deserialize<std::size_t>("1");
        }
        CHECK(sum == million);
        CHECK(heap::in_use() < before + mebibyte);
    }
}

TEST_CASE("records of a long input need only the memory of one") {
    const std::string record = R"({"n":1,"padding":")" + std::string(1000, 'a') + "\"}";
    constexpr int count = 100'000;
    for (const Layout layout : {Layout::lines, Layout::array}) {
        const bool is_array = layout == Layout::array;
        Generated generated(is_array ? "[" : "", record + (is_array ? "," : "\n"), count - 1,
                            record + (is_array ? "]" : ""));
        std::istream stream(&generated);
        int sum = 0;
        CHECK(heap_growth([&] {
                  for (const auto& row : Records<N>(RecordReader(builtin(), stream, layout))) {
                      sum += row.value().n;
                  }
              }) < mebibyte);
        CHECK(sum == count);
    }
}

TEST_CASE("a document at the depth limit reads, writes and is destroyed on a 512 KiB stack") {
    const std::string arrays = repeated("[", 512) + repeated("]", 512);
    const std::string objects = repeated(R"({"next":)", 511) + "{}" + repeated("}", 511);
    const std::string variants = repeated(R"({"kind":"Nest","inner":[)", 256) + repeated("]}", 256);
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        bool survived = false;
        // A sanitizer's red zones make every frame several times as large.
        on_stack_of(JSONPLUG_STACK_FACTOR * mebibyte / 2, [&] {
            survived = json->serialize(json->deserialize<Value>(arrays)) == arrays &&
                       json->serialize(json->deserialize<Value>(objects)) == objects &&
                       json->serialize(json->deserialize<Link>(objects)) == objects &&
                       json->serialize(json->deserialize<Nested>(variants)) == variants &&
                       !json->try_deserialize<N>(objects);
        });
        CHECK(survived);
    }
}

TEST_CASE("so does a variant of constructed classes in every format") {
    const Value deep = Value::parse(repeated(R"({"inner":)", 511) + "{}" + repeated("}", 511));
    for (const FormatInfo& info : list_formats({})) {
        INFO(info.name);
        const Serializer format = load_format(info.name, Config{});
        const std::string bytes = format->serialize(deep);
        std::optional<Shell> shell;
        on_stack_of(JSONPLUG_STACK_FACTOR * mebibyte / 2,
                    [&] { shell.emplace(format->deserialize<Shell>(bytes)); });
        CHECK(Value::from(shell.value()) == deep);
    }
}

} // namespace jsonplug::test
