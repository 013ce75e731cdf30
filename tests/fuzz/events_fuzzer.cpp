// A read under any order of events, from a backend that ignores "stop".
#include "fuzz/fuzzing.hpp"

#include <jsonplug/backends.hpp>

#include <array>
#include <cmath>

namespace jsonplug::test {
namespace {

/// Each byte of the script is an event. The document behind the events need not match them.
class Erratic final : public JsonObjectSerializer {
public:
    explicit Erratic(std::string_view script)
        : JsonObjectSerializer("erratic", {.max_depth = 40}), script_(script) {}

private:
    Outcome parse_stream(std::istream& /*input*/, EventSink& sink) const override {
        static constexpr auto words = std::to_array<std::string_view>({"id",
                                                                       "kind",
                                                                       "body",
                                                                       "bar",
                                                                       "cone",
                                                                       "len",
                                                                       "next",
                                                                       "raw",
                                                                       "any",
                                                                       "tags",
                                                                       "points",
                                                                       "shapes",
                                                                       "open",
                                                                       "envelope",
                                                                       "pair",
                                                                       "either",
                                                                       "bits",
                                                                       "wait",
                                                                       "quoted",
                                                                       "bins",
                                                                       "stock",
                                                                       "1",
                                                                       "-",
                                                                       "1e999",
                                                                       "7.038531e-26",
                                                                       "99999999999999999999",
                                                                       ""});
        for (const char c : script_) {
            const auto byte = static_cast<unsigned char>(c);
            const std::string_view word = words[byte % 32 % words.size()];
            switch (byte < 32 ? byte % 12 : 12 + byte / 32 % 3) {
            case 0:
                sink.null();
                break;
            case 1:
                sink.boolean(true);
                break;
            case 2:
                sink.int64(-1);
                break;
            case 3:
                sink.uint64(byte < 12 ? 1 : UINT64_MAX);
                break;
            case 4:
                sink.real(byte < 12 ? 7.038531e-26 : std::nan(""));
                break;
            case 5:
                sink.begin_array();
                break;
            case 6:
                sink.end_array();
                break;
            case 7:
                sink.begin_object();
                break;
            case 8:
                sink.end_object();
                break;
            case 9:
                sink.skipped();
                break;
            case 10:
                sink.raw(word);
                break;
            case 11:
                return Outcome::declined;
            case 12:
                sink.number(word);
                break;
            case 13:
                sink.key(word);
                break;
            default:
                sink.string(word);
            }
        }
        return Outcome::done;
    }

    std::string_view script_;
};

} // namespace

void fuzz(std::string_view input) {
    const std::size_t split = std::min(input.find('\xFF'), input.size());
    const std::string_view document = input.substr(std::min(split + 1, input.size()));
    for (const Type type : fuzzed_types()) {
        const Erratic json(input.substr(0, split));
        const auto result = json.try_deserialize(document, type);
        if (result && json.stats().declined > 0) {
            require_equal(core().serialize(type, result->get()), outcome(core(), type, document));
        } else if (result) {
            (void)core().try_serialize(type, result->get());
        }
    }
}

} // namespace jsonplug::test
