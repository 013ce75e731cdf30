// Core's side of the boundary: in-process backends, declines, faults and shadow mode.
#include "core/everywhere.hpp"
#include "core/generated.hpp"

#include <jsonplug/backends.hpp>

#include <boost/json/basic_parser_impl.hpp>

#include <functional>
#include <istream>

namespace jsonplug::test {
namespace {

struct N {
    int n;
};

/// It can only be read.
struct Count {
    int n;
};

} // namespace
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Count> {
    static test::Count from_json(int n) { return {n}; }
};

namespace jsonplug::test {
namespace {

/// Boost.JSON's streaming parser behind the stream hook alone.
class BoostStreamSerializer final : public JsonObjectSerializer {
    using Code = boost::system::error_code;
    using Text = boost::json::string_view;

    struct Handler {
        static constexpr std::size_t max_object_size = SIZE_MAX, max_array_size = SIZE_MAX,
                                     max_key_size = SIZE_MAX, max_string_size = SIZE_MAX;

        explicit Handler(EventSink* events) : sink(events) {}

        bool on_document_begin(Code&) { return true; }
        bool on_document_end(Code&) { return true; }
        bool on_comment_part(Text, Code&) { return true; }
        bool on_comment(Text, Code&) { return true; }
        bool on_object_begin(Code& code) { return check(sink->begin_object(), code); }
        bool on_object_end(std::size_t, Code& code) { return check(sink->end_object(), code); }
        bool on_array_begin(Code& code) { return check(sink->begin_array(), code); }
        bool on_array_end(std::size_t, Code& code) { return check(sink->end_array(), code); }
        bool on_key_part(Text part, std::size_t, Code&) { return hold(part); }
        bool on_string_part(Text part, std::size_t, Code&) { return hold(part); }
        bool on_number_part(Text part, Code&) { return hold(part); }
        bool on_key(Text last, std::size_t, Code& code) {
            return check(sink->key(whole(last)), code);
        }
        bool on_string(Text last, std::size_t, Code& code) {
            return check(sink->string(whole(last)), code);
        }
        bool on_int64(std::int64_t, Text last, Code& code) {
            return check(sink->number(whole(last)), code);
        }
        bool on_uint64(std::uint64_t, Text last, Code& code) {
            return check(sink->number(whole(last)), code);
        }
        bool on_double(double, Text last, Code& code) {
            return check(sink->number(whole(last)), code);
        }
        bool on_bool(bool value, Code& code) { return check(sink->boolean(value), code); }
        bool on_null(Code& code) { return check(sink->null(), code); }

        bool hold(Text part) {
            held.append(part.data(), part.size());
            return true;
        }
        std::string whole(Text last) {
            return std::exchange(held, {}).append(last.data(), last.size());
        }
        static bool check(bool goes_on, Code& code) {
            code = goes_on ? Code() : Code(boost::json::error::exception);
            return goes_on;
        }

        EventSink* sink;
        std::string held;
    };

    Outcome parse_stream(std::istream& input, EventSink& sink) const override {
        boost::json::basic_parser<Handler> parser({}, &sink);
        const std::string text(std::istreambuf_iterator<char>(input), {});
        Code code;
        return parser.write_some(false, text.data(), text.size(), code) == text.size() && !code
                   ? Outcome::done
                   : Outcome::rejected;
    }
};

/// A backend whose hooks a test supplies.
class Scripted final : public JsonObjectSerializer {
public:
    std::function<Outcome(std::istream&, EventSink&)> parse;
    std::function<Outcome(EventSource&, std::string&)> write;

private:
    Outcome parse_stream(std::istream& input, EventSink& sink) const override {
        return parse(input, sink);
    }
    Outcome write_text(EventSource& document, std::string& out) const override {
        return write(document, out);
    }
};

/// Passes on a number of events, and then stops.
struct Rationed {
    EventSink sink;
    int left;

    bool null() { return left-- > 0 && sink.null(); }
    bool boolean(bool value) { return left-- > 0 && sink.boolean(value); }
    bool int64(std::int64_t value) { return left-- > 0 && sink.int64(value); }
    bool uint64(std::uint64_t value) { return left-- > 0 && sink.uint64(value); }
    bool real(double value) { return left-- > 0 && sink.real(value); }
    bool number(std::string_view text) { return left-- > 0 && sink.number(text); }
    bool string(std::string_view text) { return left-- > 0 && sink.string(text); }
    bool key(std::string_view text) { return left-- > 0 && sink.key(text); }
    bool begin_array() { return left-- > 0 && sink.begin_array(); }
    bool end_array() { return left-- > 0 && sink.end_array(); }
    bool begin_object() { return left-- > 0 && sink.begin_object(); }
    bool end_object() { return left-- > 0 && sink.end_object(); }
};

/// A plugin that reads every 7 as 8, and fails on a 9.
const jsonplug_plugin wrong_plugin = [] {
    jsonplug_plugin plugin{};
    plugin.abi_version = JSONPLUG_ABI_VERSION;
    plugin.struct_size = sizeof plugin;
    plugin.name = "wrong";
    plugin.parse = [](void*, const char* data, std::size_t size,
                      const jsonplug_reading* reading) -> jsonplug_status {
        std::string text(data, size);
        std::ranges::replace(text, '7', '8');
        return text.find('9') != std::string::npos               ? JSONPLUG_FAILED
               : reference_parse(text, EventSink(reading->sink)) ? JSONPLUG_OK
                                                                 : JSONPLUG_REJECTED;
    };
    return plugin;
}();

} // namespace

TEST_CASE("a subclass with only the stream hook keeps the whole contract") {
    const std::vector<Serializer> pair{all_backends().front(),
                                       std::make_shared<BoostStreamSerializer>()};
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        const Everything all = generate(random);
        const std::string text = pair[1]->serialize(all);
        REQUIRE(text == builtin().serialize(all));
        REQUIRE(read_everywhere(type_of<Everything>(), text, {.backends = &pair}));
        (void)read_everywhere(type_of<Everything>(), damage(text, random),
                              {.may_decline = true, .backends = &pair});
    }
}

TEST_CASE("every form of text and the run-time type are accepted") {
    const JsonObjectSerializer& json = builtin();
    const char* pointer = "1";
    CHECK(json.deserialize<int>("1") + json.deserialize<int>(pointer) +
              json.deserialize<int>(std::vector{'1'}) +
              json.deserialize<int>(std::array{std::byte{'1'}}) ==
          4);
    CHECK_FALSE(json.try_deserialize<int>(std::span<const char>("1")));
    const char unterminated[] = {'1', '2'};
    CHECK(json.deserialize<int>(unterminated) == 12);
    CHECK(json.try_deserialize<int>(std::getenv("JSONPLUG_BACKEND")).error().code ==
          ErrorCode::empty_input);

    CHECK_FALSE(find_type(typeid(std::vector<N>)));
    const Type type = type_of<std::vector<N>>();
    CHECK(find_type(typeid(std::vector<N>)) == type);
    CHECK(find_type(typeid(N)).value().name().ends_with("::N"));
    CHECK(json.serialize(type, json.deserialize(R"([ {"n":1} ])", type).get()) == R"([{"n":1}])");
}

TEST_CASE("the stream adapter reads the caller's own bytes, and can seek") {
    char text[] = "12";
    Scripted json;
    json.parse = [&](std::istream& input, EventSink& sink) {
        CHECK(input.seekg(0, std::ios::end).tellg() == 2);
        text[0] = '3';
        int number = 0;
        input.seekg(0) >> number;
        return sink.int64(number) ? Outcome::done : Outcome::rejected;
    };
    CHECK(json.deserialize<int>(text) == 32);
}

TEST_CASE("a decline at any event still gives the right value, and is counted") {
    Random random(6);
    for (int round = 0; round < 5; ++round) {
        const std::string text = builtin().serialize(generate(random));
        Scripted json;
        bool finished = false;
        for (int events = 0; !finished; ++events) {
            json.parse = [&](std::istream&, EventSink& sink) {
                Rationed rationed{sink, events};
                finished = reference_parse(text, EventSink(sink_of(rationed))).has_value();
                return Outcome::declined;
            };
            REQUIRE(builtin().serialize(json.deserialize<Value>(text)) ==
                    builtin().serialize(Value::parse(text)));
            REQUIRE(json.stats().declined == static_cast<std::uint64_t>(events) + 1);
        }
        CHECK(json.stats().bytes_taken_over == json.stats().declined * text.size());
    }
}

TEST_CASE("a backend's own fault is a failure, not a decline") {
    using Script = std::function<void(EventSink&)>;
    const Script script = GENERATE(
        as<Script>{}, [](EventSink&) {}, [](EventSink&) { throw std::runtime_error("broken"); },
        [](EventSink& sink) { sink.end_array(); }, [](EventSink& sink) { sink.begin_object(); },
        [](EventSink& sink) { sink.null() && sink.null(); },
        [](EventSink& sink) { sink.begin_object() && sink.null(); },
        [](EventSink& sink) { sink.begin_object() && sink.key("a") && sink.end_object(); },
        [](EventSink& sink) { sink.begin_object() && sink.key("a") && sink.skipped(); },
        [](EventSink& sink) { sink.begin_array() && sink.key("a"); },
        [](EventSink& sink) { sink.raw("1"); });
    Scripted json;
    json.parse = [&](std::istream&, EventSink& sink) {
        script(sink);
        return Outcome::done;
    };
    CHECK(json.try_deserialize<Value>("1").error().code == ErrorCode::backend_failure);
    CHECK(json.stats().declined == 0);
}

TEST_CASE("what a declining writer had written is discarded") {
    Scripted json;
    json.write = [](EventSource&, std::string& out) {
        out = "a long start that is thrown away";
        return Outcome::declined;
    };
    CHECK(json.serialize(N{1}) == R"({"n":1})");
    CHECK(json.stats().declined == 1);
    json.write = [](EventSource&, std::string&) { return Outcome::done; };
    CHECK(json.try_serialize(N{1}).error().code == ErrorCode::backend_failure);
}

TEST_CASE("shadow mode reports a wrong backend by path, and the caller gets the primary's answer") {
    register_plugin(wrong_plugin);
    std::vector<ShadowReport> reports;
    Config config{.backend = "builtin", .shadow = {"wrong", 1, [&](const ShadowReport& report) {
                                                       reports.push_back(report);
                                                       throw std::runtime_error("ignored");
                                                   }}};
    const Serializer json = load(config);
    CHECK(json->deserialize<N>(R"({"n":1})").n == 1);
    CHECK(json->deserialize<std::vector<N>>(R"([{"n":1},{"n":77}])")[1].n == 77);
    CHECK(json->deserialize<N>(R"({"n":9})").n == 9);
    CHECK_FALSE(json->try_deserialize<N>("{}"));

    REQUIRE(reports.size() == 4);
    CHECK((reports[0].agreed && !reports[1].agreed && !reports[2].agreed && reports[3].agreed));
    CHECK(reports[1].path + " " + reports[1].difference == "/1/n the values differ");
    CHECK_THAT(reports[2].difference, contains("backend_failure"));
    const ShadowStats stats = json->stats().shadow;
    CHECK(stats.differences == 2);
    CHECK((stats.primary_time.count() > 0 && stats.shadow_time.count() > 0));

    CHECK(json->deserialize<std::vector<Count>>("[1,77]")[1].n == 77);
    CHECK(reports.back().path == "/1");

    for (const double rate : {0.0, 0.25}) {
        config.shadow.sample_rate = rate;
        const Serializer sampling = load(config);
        for (int read = 0; read < 100; ++read) {
            sampling->deserialize<int>("1");
        }
        CHECK(static_cast<double>(sampling->stats().shadow.reads) == 100 * rate);
    }
}

} // namespace jsonplug::test
