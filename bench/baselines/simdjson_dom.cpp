#include "baselines/reading.hpp"
#include "baselines/registration.hpp"

#include <simdjson.h>

namespace jsonplug::bench {
namespace {

namespace dom = simdjson::dom;

class DomParser {
public:
    /// The workloads' strings have spare capacity, so simdjson needs no padded copy.
    template <class T> void read(const std::string& document, T& out) {
        Reading<DomParser>::read_root(parser_.parse(document).value(), out);
    }

    static bool is_null(dom::element node) { return node.is_null(); }
    static bool boolean(dom::element node) { return node.get_bool(); }
    static std::int64_t int64(dom::element node) { return node.get_int64(); }
    static std::uint64_t uint64(dom::element node) { return node.get_uint64(); }
    static double real(dom::element node) { return node.get_double(); }
    static std::string_view text(dom::element node) { return node.get_string(); }
    static dom::array array(dom::element node) { return node.get_array(); }
    static dom::object object(dom::element node) { return node.get_object(); }
    static std::size_t size(dom::array array) { return array.size(); }
    static std::string_view tag(dom::object object, std::string_view key) {
        return object[key].get_string();
    }

    template <class Visit> static void members(dom::object object, const Visit& visit) {
        for (const auto [key, value] : object) {
            visit(key, value);
        }
    }

private:
    dom::parser parser_;
};

class DomTrees {
public:
    dom::element parse(const std::string& document) { return parser_.parse(document); }

    dom::document parse_to_keep(const std::string& document) {
        dom::document tree;
        parser_.parse_into_document(tree, document).value();
        return tree;
    }

    std::string_view print(const dom::document& tree) {
        text_ = simdjson::minify(tree.root());
        return text_;
    }

private:
    dom::parser parser_;
    std::string text_;
};

} // namespace

void add_simdjson_dom(Baselines& baselines) {
    add_reader<DomParser>(baselines, {.name = "simdjson DOM", .library = "simdjson"});
    add_trees<DomTrees>(baselines,
                        {.name = "simdjson DOM", .library = "simdjson", .reuses_tree = true});
}

} // namespace jsonplug::bench
