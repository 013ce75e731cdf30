// Between a Value and JSON text.
#include "backend/engine.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

#include <ostream>

namespace jsonplug {
namespace {

/// Strings hold no raw line break, so the spaces after one are always indentation.
void fill_indentation(std::string& text, char fill) {
    bool indenting = false;
    for (char& c : text) {
        indenting = c == '\n' || (indenting && c == ' ');
        c = indenting && c == ' ' ? fill : c;
    }
}

/// It gives the text that core gives, whatever a config says.
const JsonObjectSerializer& fastest_writer() {
    // Never destroyed, as below.
    static const auto* const json = new auto([]() -> std::shared_ptr<const JsonObjectSerializer> {
        Config config;
        config.backend = "native";
        config.limits.max_depth = Limits::highest_max_depth;
        try {
            return load(config);
        } catch (const Error&) {
            return nullptr;
        }
    }());
    return *json != nullptr ? **json : detail::unlimited_builtin();
}

} // namespace

Value Value::parse(const Input& input, ReadOptions options) {
    // Never destroyed, because a static destructor may parse.
    static const auto* const json = new auto(load());
    return (*json)->deserialize<Value>(input, options);
}

std::string Value::dump(int indent, char fill, bool ascii) const {
    WriteOptions options{.pretty = indent >= 0, .ascii = ascii};
    if (options.pretty) {
        options.indent = indent;
    }
    std::string text = fastest_writer().serialize(*this, options);
    if (fill != ' ') {
        fill_indentation(text, fill);
    }
    return text;
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
    return out << value.dump();
}

std::ostream& operator<<(std::ostream& out, View view) {
    return out << fastest_writer().serialize(view);
}

} // namespace jsonplug
