// nlohmann/json as a plugin that takes its input as one span.
#include <jsonplug/sdk.hpp>

#include <nlohmann/json.hpp>

namespace {

using namespace jsonplug;
using Json = nlohmann::json;

struct Handler {
    bool null() const { return sink.null(); }
    bool boolean(bool value) const { return sink.boolean(value); }
    bool number_integer(std::int64_t value) const { return sink.int64(value); }
    bool number_unsigned(std::uint64_t value) const { return sink.uint64(value); }
    bool string(const std::string& text) const { return sink.string(text); }
    bool key(const std::string& text) const { return sink.key(text); }
    bool start_array(std::size_t) const { return sink.begin_array(); }
    bool end_array() const { return sink.end_array(); }
    bool start_object(std::size_t) const { return sink.begin_object(); }
    bool end_object() const { return sink.end_object(); }
    bool binary(const Json::binary_t&) const { return false; }

    // Integers past 64 bits arrive here too, and only their text is exact. But the text has the
    // locale's decimal point, so where that is a comma the value has to serve.
    bool number_float(double value, const std::string& text) const {
        return sdk::is_number(text) ? sink.number(text) : sink.real(value);
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
        constexpr int number_overflow = 406;
        failure = error.id == number_overflow ? Outcome::declined : Outcome::rejected;
        return false;
    }

    EventSink sink;
    Outcome failure = Outcome::rejected;
};

struct Plugin {
    static std::string library_version() { return Json::meta()["version"]["string"]; }

    Outcome parse(std::string_view text, const sdk::Reading& reading) const {
        // The library skips a byte order mark, and takes a NUL byte for the end of the input.
        if (sdk::starts_with_mark(text) || text.find('\0') != std::string_view::npos) {
            return Outcome::rejected;
        }
        Handler handler{reading};
        return Json::sax_parse(text, &handler) ? Outcome::done : handler.failure;
    }
};

} // namespace

JSONPLUG_EXPORT_PLUGIN("nlohmann", Plugin);
