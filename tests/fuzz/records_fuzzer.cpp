// The splitters of JSON Lines and of arrays, against reading the text whole.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

#include <sstream>

namespace jsonplug::test {
namespace {

std::optional<Array> all_records(const JsonObjectSerializer& json, std::string_view input,
                                 Layout layout, ReadOptions options) {
    std::istringstream stream{std::string(input)};
    Array values;
    bool sound = true;
    std::size_t count = 0;
    for (auto& record : Records<Value>(RecordReader(json, stream, layout, options))) {
        require(++count <= 2 * input.size() + 1, "reading ends");
        sound = sound && record;
        values.push_back(record ? std::move(*record) : Value());
    }
    return sound ? std::optional(values) : std::nullopt;
}

} // namespace

void fuzz(std::string_view input) {
    std::istringstream stream{std::string(input)};
    std::string text;
    try {
        text = read_text(stream);
    } catch (const Error&) {
        require(!all_records(core(), input, Layout::lines, {}) &&
                    !all_records(core(), input, Layout::array, {}),
                "UTF-16 that is cut off is an error");
        return;
    }
    static const auto tiny = load(Config{.backend = "builtin", .limits = {.max_bytes = 5}});
    for (const bool relaxed : {false, true}) {
        const ReadOptions options{.allow_comments = relaxed, .allow_trailing_commas = relaxed};
        const auto whole = core().try_deserialize<Array>(text, options);
        if (whole || whole.error().code != ErrorCode::too_deep) {
            require(all_records(core(), input, Layout::array, options) ==
                        (whole ? std::optional(*whole) : std::nullopt),
                    "an array reads as it does whole");
        }
        all_records(*tiny, input, relaxed ? Layout::array : Layout::lines, options);
    }
    if (const auto records = all_records(core(), input, Layout::lines, {})) {
        std::istringstream lines(text);
        Array values;
        for (std::string line; std::getline(lines, line);) {
            if (auto value = core().try_deserialize<Value>(line)) {
                values.push_back(*value);
            } else {
                require(value.error().code == ErrorCode::empty_input, "no bad line is passed over");
            }
        }
        require(*records == values, "each line is a record");
    }
}

} // namespace jsonplug::test
