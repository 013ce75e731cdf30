#include "baselines/reading.hpp"
#include "baselines/registration.hpp"
#include "baselines/writing.hpp"
#include "report/answer.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace jsonplug::bench {
namespace {

using Json = nlohmann::json;

class JsonTrees {
public:
    static Json parse(const std::string& document) { return Json::parse(document); }

    /// An indent of -1 gives one line.
    std::string_view print(const Json& tree, int indent = -1) {
        text_ = tree.dump(indent);
        return text_;
    }

private:
    std::string text_;
};

class NlohmannParser {
public:
    template <class T> void read(const std::string& document, T& out) {
        Reading<NlohmannParser>::read_root(JsonTrees::parse(document), out);
    }

    static bool is_null(const Json& node) { return node.is_null(); }
    static bool boolean(const Json& node) { return held<Json::boolean_t>(node); }
    static std::int64_t int64(const Json& node) {
        if (!node.is_number_unsigned()) {
            return held<Json::number_integer_t>(node);
        }
        expect(std::in_range<std::int64_t>(uint64(node)), "a smaller integer");
        return static_cast<std::int64_t>(uint64(node));
    }
    static std::uint64_t uint64(const Json& node) { return held<Json::number_unsigned_t>(node); }
    static double real(const Json& node) {
        return node.is_number_float() ? held<double>(node) : static_cast<double>(int64(node));
    }
    static std::string_view text(const Json& node) { return held<std::string>(node); }
    static const Json::array_t& array(const Json& node) { return held<Json::array_t>(node); }
    static const Json::object_t& object(const Json& node) { return held<Json::object_t>(node); }
    static std::size_t size(const Json::array_t& array) { return array.size(); }
    static std::string_view tag(const Json::object_t& object, const char* key) {
        return text(object.at(key));
    }

    template <class Visit> static void members(const Json::object_t& object, const Visit& visit) {
        for (const auto& [key, value] : object) {
            visit(std::string_view(key), value);
        }
    }

private:
    /// `get` would copy, and would build its error messages inline.
    template <class Kind> static const Kind& held(const Json& node) {
        const Kind* value = node.get_ptr<const Kind*>();
        expect(value != nullptr, "another kind of value");
        return *value;
    }
};

/// Builds the tree that `to_json` functions would.
class TreeBuilder {
public:
    void boolean(bool value) { put(value); }
    void int64(std::int64_t value) { put(value); }
    void uint64(std::uint64_t value) { put(value); }
    void real(double value) { put(value); }
    void text(const std::string& value) { put(value); }
    void key(std::string_view value) { key_ = value; }
    void begin_array() { open_.push_back(&put(Json::value_t::array)); }
    void end_array(std::size_t) { open_.pop_back(); }
    void begin_object() { open_.push_back(&put(Json::value_t::object)); }
    void end_object(std::size_t) { open_.pop_back(); }

    Json take() { return std::move(root_); }

private:
    /// Out of line, or it would be compiled again for each field.
    template <class Content> [[gnu::noinline]] Json& put(const Content& content) {
        if (open_.empty()) {
            return root_ = Json(content);
        }
        Json& holder = *open_.back();
        return holder.is_array() ? holder.emplace_back(content) : holder[key_] = Json(content);
    }

    Json root_;
    std::vector<Json*> open_;
    std::string_view key_;
};

template <int Indent> class NlohmannPrinter {
public:
    template <class T> std::string_view write(const T& object) {
        Writing<TreeBuilder>{builder_}.write(object);
        return trees_.print(builder_.take(), Indent);
    }

private:
    TreeBuilder builder_;
    JsonTrees trees_;
};

} // namespace

void add_nlohmann(Baselines& baselines) {
    const Baseline baseline{.name = nlohmann_json, .library = "nlohmann"};
    add_reader<NlohmannParser>(baselines, baseline);
    add_writer<NlohmannPrinter<-1>>(baselines, baseline);
    baselines.pretty.push_back(with_writer<NlohmannPrinter<2>, std::vector<Record>>(baseline));
    add_trees<JsonTrees>(baselines, baseline);
}

} // namespace jsonplug::bench
