#include "typed.hpp"

#include "events.hpp"

#include <jsonplug/jsonplug.hpp>

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace jsonplug::conformance {

// Member names are found through the types' addresses, which needs external linkage.
namespace typed {

struct Point {
    std::int32_t x;
    double y;
    std::string label;
    std::vector<std::string> tags;
};

/// Every member may be missing, so that a failing document can shrink to one of them.
struct Sample {
    std::optional<bool> flag;
    std::optional<std::int8_t> tiny;
    std::optional<std::uint16_t> small;
    std::optional<std::int64_t> wide;
    std::optional<std::uint64_t> count;
    std::optional<float> single;
    std::optional<double> real;
    std::optional<std::string> text;
    std::optional<std::vector<int>> list;
    std::optional<std::array<double, 2>> pair;
    std::optional<std::vector<bool>> bits;
    std::optional<std::map<std::string, std::string>> names;
    std::optional<std::map<int, int>> numbered;
    std::optional<std::tuple<int, std::string>> row;
    std::optional<std::vector<Point>> points;
    std::optional<std::variant<int, std::string, std::vector<bool>>> either;
    std::optional<Value> any;
    std::unique_ptr<std::vector<Sample>> children;
};

/// Apart from the rest, since core reads all of such a type for a plugin that lacks the input's
/// text.
struct Spelt {
    std::optional<RawJson> raw;
    std::optional<Decimal> real;
};

} // namespace typed

namespace {

using typed::Point;
using typed::Sample;

constexpr std::string_view earlier_value =
    R"({"flag":true,"text":"earlier","list":[9,9,9,9],"bits":[true,true,true],"names":{"z":"z"},)"
    R"("points":[{"x":9,"y":9,"label":"z","tags":["z","z","z"]},{"x":9,"y":9,"label":"z",)"
    R"("tags":[]}],"either":"z","any":{"z":[9]},"children":[{"tiny":9},{"real":9}]})";

std::string outcome(const Result<std::string>& result) {
    return result ? *result : "the error \"" + result.error().message() + '"';
}

Verdict difference(const char* action, const std::string& expected, const std::string& found) {
    if (expected == found) {
        return {};
    }
    return {Fault::wrong_typed_result, std::string(action) + " gave " + printable(found) +
                                           ", but builtin gives " + printable(expected)};
}

} // namespace

Type sample_type() {
    return type_of<Sample>();
}

Type plain_type() {
    return type_of<Point>();
}

TypedSubject::Pair TypedSubject::load_pair(Config config) {
    auto plugin = load(config);
    config.backend = "builtin";
    return {std::move(plugin), load(config)};
}

TypedSubject::TypedSubject(Config config) : usual_(load_pair(config)) {
    config.limits.max_depth = 3;
    shallow_ = load_pair(config);
}

Verdict TypedSubject::check_typed(std::string_view text) {
    const JsonObjectSerializer& builtin = *usual_.builtin;
    text = input_.place(text);

    // Objects are compared as the text that core's own writer makes of them.
    const auto read = [&](const JsonObjectSerializer& json, ReadOptions options, bool reuse) {
        Sample sample = reuse ? builtin.deserialize<Sample>(earlier_value) : Sample();
        const Result<void> result = json.try_deserialize_into(text, sample, options);
        return outcome(result ? builtin.try_serialize(sample) : result.error());
    };
    const auto compare_reads = [&](const char* action, const Pair& pair, ReadOptions options = {},
                                   bool reuse = false) {
        return difference(action, read(*pair.builtin, options, false),
                          read(*pair.plugin, options, reuse));
    };
    Verdict verdict = compare_reads("reading", usual_);
    verdict |= compare_reads("reading into a used object", usual_, {}, true);
    verdict |= compare_reads("reading with max_depth 3", shallow_);
    verdict |= compare_reads("refusing unknown keys", usual_, {.refuse_unknown_keys = true});
    verdict |= compare_reads("refusing repeated keys", usual_, {.refuse_repeated_keys = true});

    const auto read_spelt = [&](const JsonObjectSerializer& json) {
        const Result<typed::Spelt> spelt = json.try_deserialize<typed::Spelt>(text);
        const Result<std::string> written = spelt ? json.try_serialize(*spelt) : spelt.error();
        return outcome(written ? builtin.try_serialize(builtin.deserialize<typed::Spelt>(*written))
                               : written);
    };
    verdict |= difference("passing on raw JSON", read_spelt(builtin), read_spelt(*usual_.plugin));

    Result<Sample> sample = builtin.try_deserialize<Sample>(text);
    if (!sample) {
        return verdict;
    }
    // Writers may spell numbers and escapes differently, so their text is read and written again.
    const auto write = [&](const JsonObjectSerializer& json) {
        const Result<std::string> written = json.try_serialize(*sample);
        if (!written) {
            return outcome(written);
        }
        const Result<Sample> back = builtin.try_deserialize<Sample>(*written);
        const std::size_t events = reference(*written).recording.events.size();
        return back ? outcome(builtin.try_serialize(*back)) + " in " + std::to_string(events) +
                          " events"
                    : "the unreadable " + *written;
    };
    const auto compare_writes = [&](const char* action, const Pair& pair) {
        return difference(action, write(*pair.builtin), write(*pair.plugin));
    };
    verdict |= compare_writes("writing", usual_);
    verdict |= compare_writes("writing with max_depth 3", shallow_);
    const std::optional<double> real = std::exchange(sample->real, NAN);
    verdict |= compare_writes("writing NaN", usual_);
    sample->real = real;
    sample->text = sample->text.value_or("") + "\xC3";
    return verdict |= compare_writes("writing invalid UTF-8", usual_);
}

std::vector<std::string> TypedSubject::plain_documents() {
    return {R"({"x":1,"y":2.5,"label":"a","tags":["b","c"]})",
            R"({ "tags": [], "label": "", "y": -0.125, "x": -7 })"};
}

Verdict TypedSubject::check_direct_is_used(std::string_view text) {
    const std::uint64_t before = usual_.plugin->stats().bytes_taken_over;
    if (usual_.plugin->try_deserialize<Point>(text) &&
        usual_.plugin->stats().bytes_taken_over > before) {
        return {Fault::idle_direct, "`direct` left a plain record to core"};
    }
    return {};
}

} // namespace jsonplug::conformance
