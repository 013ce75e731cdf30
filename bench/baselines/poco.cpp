#include "baselines/reading.hpp"
#include "baselines/registration.hpp"
#include "baselines/writing.hpp"

#include <Poco/JSON/Array.h>
#include <Poco/JSON/Object.h>
#include <Poco/JSON/ParseHandler.h>
#include <Poco/JSON/Parser.h>
#include <Poco/JSON/Stringifier.h>

#include <sstream>

namespace jsonplug::bench {
namespace {

using Poco::Dynamic::Var;
using Poco::JSON::Array;
using Poco::JSON::Object;

class PocoParser {
public:
    template <class T> void read(const std::string& document, T& out) {
        parser_.reset();
        Reading<PocoParser>::read_root(parser_.parse(document), out);
    }

    static bool is_null(const Var& node) { return node.isEmpty(); }
    static bool boolean(const Var& node) { return held<bool>(node); }
    static std::int64_t int64(const Var& node) { return number<Poco::Int64>(node); }
    static std::uint64_t uint64(const Var& node) { return number<Poco::UInt64>(node); }
    static double real(const Var& node) { return number<double>(node); }
    static std::string_view text(const Var& node) { return held<std::string>(node); }
    static const Array& array(const Var& node) { return *held<Array::Ptr>(node); }
    static const Object& object(const Var& node) { return *held<Object::Ptr>(node); }
    static std::size_t size(const Array& array) { return array.size(); }

    /// Object::get would return a copy.
    static std::string_view tag(const Object& object, std::string_view key) {
        const auto member = std::find_if(object.begin(), object.end(),
                                         [&](const auto& each) { return each.first == key; });
        expect(member != object.end(), "a tag");
        return text(member->second);
    }

    template <class Visit> static void members(const Object& object, const Visit& visit) {
        for (const auto& [key, value] : object) {
            visit(std::string_view(key), value);
        }
    }

private:
    // Inlined at every member, Poco's code for its error messages would take a minute to compile.
    template <class T> [[gnu::noinline]] static const T& held(const Var& node) {
        return node.extract<T>();
    }

    template <class Number> [[gnu::noinline]] static Number number(const Var& node) {
        expect(node.isNumeric(), "a number");
        return node.convert<Number>();
    }

    Poco::JSON::Parser parser_;
};

class VarTrees {
public:
    Var parse(const std::string& document) {
        parser_.reset();
        return parser_.parse(document);
    }

    std::string_view print(const Var& tree) {
        out_.seekp(0);
        Poco::JSON::Stringifier::condense(tree, out_);
        return out_.view().substr(0, static_cast<std::size_t>(out_.tellp()));
    }

private:
    Poco::JSON::Parser parser_;
    std::ostringstream out_;
};

/// A tree and Stringifier, because PrintHandler cuts doubles to six digits.
class PocoPrinter {
public:
    template <class T> std::string_view write(const T& object) {
        tree_.reset();
        Writing<PocoPrinter>{*this}.write(object);
        return trees_.print(tree_.asVar());
    }

    void boolean(bool value) { tree_.value(value); }
    void int64(Poco::Int64 value) { tree_.value(value); }
    void uint64(Poco::UInt64 value) { tree_.value(value); }
    void real(double value) { tree_.value(value); }
    void text(const std::string& value) { tree_.value(value); }
    void key(std::string_view value) { tree_.key(std::string(value)); }
    void begin_array() { tree_.startArray(); }
    void end_array(std::size_t) { tree_.endArray(); }
    void begin_object() { tree_.startObject(); }
    void end_object(std::size_t) { tree_.endObject(); }

private:
    Poco::JSON::ParseHandler tree_;
    VarTrees trees_;
};

} // namespace

void add_poco(Baselines& baselines) {
    add_reader<PocoParser>(
        baselines,
        {.name = "Poco tree", .library = "poco", .caveat = "misreads integers past 64 bits"});
    add_writer<PocoPrinter>(baselines,
                            {.name = "Poco tree", .library = "poco", .caveat = "no UTF-8 check"});
    add_trees<VarTrees>(baselines, {.name = "Poco tree", .library = "poco"});
}

} // namespace jsonplug::bench
