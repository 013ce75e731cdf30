// A plugin as it was written with the C++ SDK of version 1. It reads only booleans.
#include <jsonplug/sdk.hpp>

namespace {

using jsonplug::Outcome;
namespace sdk = jsonplug::sdk;

class Words {
public:
    static std::string library_version() { return "1"; }

    explicit Words(sdk::Options& options) : lenient_(options.boolean("lenient").value_or(false)) {}

    Outcome parse(std::string_view text, const sdk::Reading& reading) const {
        if (sdk::is_blank(text) || !sdk::is_utf8(text) || reading.max_depth() == 0) {
            return Outcome::rejected;
        }
        if (text == "true" || text == "false") {
            return sdk::done_if(reading.boolean(text == "true"));
        }
        return lenient_ ? Outcome::declined : throw std::runtime_error("not a word");
    }

private:
    bool lenient_;
};

} // namespace

JSONPLUG_EXPORT_PLUGIN("words", Words);
