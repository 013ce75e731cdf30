#include "baselines/reading.hpp"
#include "baselines/registration.hpp"

#include <simdjson.h>

#include <cstring>

namespace jsonplug::bench {
namespace {

namespace od = simdjson::ondemand;

/// A key as it stands in the padded input: comparing there saves unescaping the known ones.
struct RawKey {
    const char* text;

    bool operator==(std::string_view name) const noexcept {
        return text[name.size()] == '"' && std::memcmp(text, name.data(), name.size()) == 0;
    }
};

/// On-Demand checks only what is read, so all of an unwanted value has to be.
[[gnu::flatten, gnu::noinline]] void validate(od::value node) {
    switch (node.type().value()) {
    case od::json_type::array:
        for (auto element : node.get_array()) {
            validate(element.value());
        }
        break;
    case od::json_type::object:
        for (auto member : node.get_object()) {
            member.unescaped_key().value();
            validate(member.value().value());
        }
        break;
    case od::json_type::number:
        node.get_double().value();
        break;
    case od::json_type::string:
        node.get_string().value();
        break;
    case od::json_type::boolean:
        node.get_bool().value();
        break;
    default:
        expect(node.is_null(), "null");
    }
}

class OnDemandParser {
public:
    static constexpr bool binds_fields = true;

    template <class T> void read(const std::string& document, T& out) {
        od::document root = parser_.iterate(document.data(), document.size(), document.capacity());
        Reading<OnDemandParser>::read_root(root, out);
        expect(root.current_location().error() == simdjson::OUT_OF_BOUNDS, "the end of the text");
    }

    // A node is the document, a value, or the result of looking for one.
    static bool is_null(auto& node) { return node.is_null(); }
    static bool boolean(auto& node) { return node.get_bool(); }
    static std::int64_t int64(auto& node) { return node.get_int64(); }
    static std::uint64_t uint64(auto& node) { return node.get_uint64(); }
    static double real(auto& node) { return node.get_double(); }
    static std::string_view text(auto& node) { return node.get_string(); }
    static od::array array(auto& node) { return node.get_array(); }
    static od::object object(auto& node) { return node.get_object(); }
    /// A guess, since counting takes a pass that costs more than letting the vector grow.
    static std::size_t size(od::array&) { return 8; }

    static std::string_view tag(od::object& object, std::string_view key) {
        const std::string_view tag = object[key].get_string();
        object.reset().value();
        return tag;
    }

    template <class Visit> static void members(od::object& object, const Visit& visit) {
        for (od::field member : object) {
            const std::string_view key = member.unescaped_key();
            visit(key, member.value());
        }
    }

    template <class Bind> static void fields(od::object& object, const Bind& bind) {
        for (od::field member : object) {
            const char* const raw = member.key().raw();
            if (bind(RawKey{raw}, member.value())) {
                continue;
            }
            const std::string_view key = member.unescaped_key();
            const char* const end = raw + key.size();
            const bool had_escapes = *end != '"' || end[-1] == '\\';
            if (!had_escapes || !bind_escaped(bind, key, member.value())) {
                validate(member.value());
            }
        }
    }

private:
    /// Out of line, so that the rare case does not double the code at each level.
    template <class Bind>
    [[gnu::cold, gnu::noinline]] static bool bind_escaped(Bind bind, std::string_view key,
                                                          od::value value) {
        return bind(key, value);
    }

    od::parser parser_;
};

} // namespace

void add_simdjson_on_demand(Baselines& baselines) {
    add_reader<OnDemandParser>(baselines, {.name = "simdjson On-Demand", .library = "simdjson"});
}

} // namespace jsonplug::bench
