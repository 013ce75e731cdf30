#include <jsonplug/sdk.hpp>

#include <string>

namespace {

using namespace jsonplug;

/// Faster than any honest backend, because it takes every document for {"a":[1,3]}. With the
/// option `only = "writing"` it leaves reading to core.
class Wrong {
public:
    static std::string library_version() { return "<b>0</b>"; }

    explicit Wrong(sdk::Options& options) : reads_(options.text("only") != "writing") {}

    Outcome parse(std::string_view, const sdk::Reading& sink) const {
        if (!reads_) {
            return Outcome::declined;
        }
        return sdk::done_if(sink.begin_object() && sink.key("a") && sink.begin_array() &&
                            sink.int64(1) && sink.int64(3) && sink.end_array() &&
                            sink.end_object());
    }

    Outcome write(const sdk::Writing& writing) const {
        struct Deaf {
            bool null() { return true; }
            bool boolean(bool) { return true; }
            bool int64(std::int64_t) { return true; }
            bool uint64(std::uint64_t) { return true; }
            bool real(double) { return true; }
            bool string(std::string_view) { return true; }
            bool key(std::string_view) { return true; }
            bool raw(std::string_view) { return true; }
            bool begin_array() { return true; }
            bool end_array() { return true; }
            bool begin_object() { return true; }
            bool end_object() { return true; }
        } deaf;
        constexpr std::string_view text = R"({"a":[1,3]})";
        return sdk::done_if(writing.emit(deaf) &&
                            jsonplug_append(&writing.output(), text.data(), text.size()));
    }

private:
    bool reads_;
};

} // namespace

JSONPLUG_EXPORT_PLUGIN("wrong", Wrong);
