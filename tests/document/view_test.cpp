// Document and View as a program uses them.
#include "core/everywhere.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/schema.hpp>

#include <map>
#include <ranges>
#include <sstream>

namespace jsonplug::test {
namespace {

struct Item {
    int id;
    std::vector<std::string> tags;
    bool operator==(const Item&) const = default;
};

struct Parcel {
    std::string kind;
    Document body;
    std::optional<Document> extra;
    std::vector<Document> parts;
};

struct Reply {
    int status;
    View data;
};

const std::string sample =
    R"({"user":{"id":7,"name":"Zoë \"Z\""},"ratio":0.5,"on":true,"none":null,)"
    R"("items":[{"id":1,"tags":["a"]},{"id":2,"tags":[]}],"a/b":{"~":[[]]},)"
    R"("":18446744073709551615,"big":-123456789012345678901234567890})";

Document document_of(std::string_view text) {
    return builtin().deserialize<Document>(text);
}

/// The JSON text of what `work` answers, or the error that it throws.
template <class Work> std::string outcome_of(Work work) {
    try {
        return builtin().serialize(work());
    } catch (const Error& error) {
        return summary(error) + ": " + error.message();
    }
}

template <class T> void check_conversion(View view, const Value& value) {
    CHECK(outcome_of([&] { return view.as<T>(); }) == outcome_of([&] { return value.as<T>(); }));
}

static_assert(std::is_trivially_copyable_v<View> && sizeof(View) == sizeof(void*));
static_assert(std::ranges::forward_range<decltype(View().elements())>);
static_assert(std::ranges::sized_range<decltype(View().members())>);
static_assert(std::is_nothrow_move_constructible_v<Document>);

} // namespace

TEST_CASE("a view reaches values by key, index and pointer") {
    const auto document = read<Document>(sample, {.may_decline = true});
    const View root = document.root();
    CHECK(root["user"]["id"].as<std::int64_t>() == 7);
    CHECK(root["user"]["name"].string() == "Zoë \"Z\"");
    CHECK(root["items"][0]["tags"][0].string() == "a");
    CHECK(root.at("items").at(1).at("id").as<int>() == 2);
    CHECK(root["ratio"].as<double>() == 0.5);
    CHECK(root["on"].as<bool>());
    CHECK(root[""].as<std::uint64_t>() == UINT64_MAX);
    CHECK(root.at_pointer("/items/0").as<Item>() == Item{1, {"a"}});
    CHECK(root.at_pointer("/a~1b/~0/0").empty());
    CHECK(root.at_pointer("").size() == 8);
    CHECK(root.find_pointer("/items/1/id")->as<int>() == 2);
    CHECK_FALSE(root.find_pointer("/items/2"));
    CHECK(root.find("none")->is_null());
    CHECK_FALSE(root.find("absent"));
    CHECK_FALSE(root["items"].contains("id"));
    CHECK(root["user"].value("id", 0) == 7);
    CHECK(root.value("none", 3) == 3);
    CHECK(root.value("absent", "text") == "text");
    CHECK(root["user"]["name"].as<std::string_view>().data() ==
          root["user"]["name"].string().data());
}

TEST_CASE("elements and members come in the order of the text") {
    const Document document = document_of(R"({"b":[3,"x",[1],{}],"a":2})");
    std::string seen;
    for (auto [key, value] : document.root().members()) {
        seen += std::string(key) + '=' + builtin().serialize(value) + ' ';
    }
    for (const View element : document.root()["b"].elements()) {
        seen += builtin().serialize(element) + ';';
    }
    CHECK(seen == R"(b=[3,"x",[1],{}] a=2 3;"x";[1];{};)");
    CHECK(std::ranges::find_if(document.root()["b"].elements(), &View::is_array) !=
          document.root()["b"].elements().end());
    CHECK(View().elements().empty());
    CHECK(View().members().empty());
}

TEST_CASE("a view answers and fails as a Value does") {
    const std::string text = GENERATE(
        as<std::string>(), "null", "true", "0", "-1", "300", "1.0", "1.5", "7.038531e-26", "1e300",
        "9007199254740993", "18446744073709551615", "18446744073709551616", R"("text")", "[]",
        "[1,2]", "{}", R"({"id":1,"tags":[2]})", R"({"id":null})", R"({"id":"x"})");
    INFO(text);
    const Document document = document_of(text);
    const View view = document.root();
    const auto value = builtin().deserialize<Value>(text);
    const auto check = [&](auto access) {
        CHECK(outcome_of([&] { return access(view); }) ==
              outcome_of([&] { return access(value); }));
    };
    check([](const auto& any) {
        return std::vector<int>{static_cast<int>(any.kind()),
                                any.is_null(),
                                any.is_bool(),
                                any.is_integer(),
                                any.is_number(),
                                any.is_string(),
                                any.is_array(),
                                any.is_object(),
                                any.empty(),
                                any.contains("id")};
    });
    check([](const auto& any) { return std::string(any.string()); });
    check([](const auto& any) { return any.size(); });
    check([](const auto& any) { return any["id"]; });
    check([](const auto& any) { return any[1]; });
    check([](const auto& any) { return any.value("id", 5); });
    for (const char* pointer : {"", "/1", "/01", "/-", "/2", "/tags/0", "/tags/0/x", "id", "/~2"}) {
        check([&](const auto& any) { return any.at_pointer(pointer); });
    }
    check_conversion<bool>(view, value);
    check_conversion<std::uint8_t>(view, value);
    check_conversion<std::int64_t>(view, value);
    check_conversion<float>(view, value);
    check_conversion<double>(view, value);
    check_conversion<std::string>(view, value);
    check_conversion<Item>(view, value);
    check_conversion<RawJson>(view, value);
    check_conversion<Value>(view, value);
    check_conversion<Document>(view, value);
}

TEST_CASE("elements and members name a value of another kind") {
    const Document document = document_of(R"([{}])");
    CHECK(thrown_by([&] { return document.root().members(); }).reason ==
          "expected an object, found an array");
    CHECK(thrown_by([&] { return document.root()[0].elements(); }).reason ==
          "expected an array, found an object");
}

// With a search from the first child, each of these loops would take 10^10 steps.
TEST_CASE("every child of a large object or array is found at once") {
    constexpr std::size_t count = 150'000;
    std::string members;
    std::string elements;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string number = std::to_string(i);
        members += ",\"key " + number + "\":" + number;
        elements += i % 3 == 0 ? ",[" + number + ']' : ',' + number;
    }
    const Document document =
        load()->deserialize<Document>("[{" + members.substr(1) + "},[" + elements.substr(1) + "]]");
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const View element = document.root()[1][i];
        found += document.root()[0]["key " + std::to_string(i)].as<std::size_t>() == i &&
                 (element.is_array() ? element[0] : element).as<std::size_t>() == i;
    }
    CHECK(found == count);
    CHECK_FALSE(document.root()[0].contains("key"));
}

TEST_CASE("a document owns its data, and a move keeps its views valid") {
    std::string text = sample;
    auto original = std::make_unique<Document>(load()->deserialize<Document>(text));
    text.assign(text.size(), ' ');
    const View name = original->root()["user"]["name"];
    const Document copy = *original;
    const Document part(original->root()["items"]);
    Document moved = std::move(*original);
    CHECK(original->root().is_null());
    original.reset();
    CHECK(name.string() == "Zoë \"Z\"");
    moved = Document(moved.root()["user"]);
    CHECK(write(moved) == R"({"id":7,"name":"Zoë \"Z\""})");
    CHECK(write(copy) == sample);
    CHECK(part.root() == copy.root()["items"]);
    CHECK(write(Document()) == "null");
}

TEST_CASE("documents compare as values do") {
    CHECK(document_of(R"({"a":1,"b":[2]})") == document_of(R"({"b":[2.0],"a":1})"));
    CHECK(document_of("[1]") != document_of("[1,1]"));
}

TEST_CASE("reading into a document reuses its block, and a failure leaves it usable") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        Document document;
        json->deserialize_into(R"(["first",{"a":[1,2,3],"b":"and some more text"}])", document);
        const char* const text = document.root()[0].string().data();
        const std::size_t capacity = document.capacity();
        json->deserialize_into(R"(["again"])", document);
        CHECK(document.root()[0].string() == "again");
        CHECK(static_cast<const void*>(document.root()[0].string().data()) == text);
        CHECK(document.capacity() == capacity);

        CHECK_FALSE(json->try_deserialize_into(R"({"a":[1,{"b":)", document));
        CHECK(json->serialize(document) == "null");
        json->deserialize_into("[2]", document);
        CHECK(json->serialize(document) == "[2]");
    }
}

TEST_CASE("a document is a member's type, and a view is one for writing") {
    const std::string text = R"({"kind":"k","body":{"a":[1,null]},"parts":[1,"two",[3],null]})";
    const auto envelope = read<Parcel>(text);
    CHECK(envelope.body.root()["a"].size() == 2);
    CHECK_FALSE(envelope.extra);
    CHECK(envelope.parts[1].root().string() == "two");
    CHECK(write(envelope) == text);
    CHECK(rewrite<std::map<std::string, Document>>(
              R"({"a":[1],"a":{"b":2}})", {{.allow_repeated_keys = true}}) == R"({"a":{"b":2}})");
    CHECK(refusal<Parcel>(R"({"kind":"k","body":[1e999],"parts":[]})") ==
          "out_of_range /body/0 1:21");
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        CHECK(json->serialize(Reply{200, envelope.body.root()["a"]}) ==
              R"({"status":200,"data":[1,null]})");
    }
    CHECK(Value::from(envelope).as<Parcel>().body == envelope.body);
    CHECK(schema_of<Document>() == schema_of<Value>());
}

TEST_CASE("a document is written in every layout that a Value is") {
    const std::string text = R"({"z":[1,2.5,{"é":[],"b":{}},[[null]]],"a":"line\n"})";
    const WriteOptions options =
        GENERATE(WriteOptions{}, WriteOptions{.pretty = true}, WriteOptions{.indent = 0},
                 WriteOptions{.indent = 70}, WriteOptions{.sort_keys = true, .ascii = true},
                 WriteOptions{.canonical = true});
    const auto value = builtin().deserialize<Value>(text);
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const auto document = json->deserialize<Document>(text);
        CHECK(json->serialize(document, options) == json->serialize(value, options));
        if (!options.is_plain()) {
            CHECK(json->serialize(std::vector{document}, options) ==
                  builtin().serialize(Array{value}, options));
        }
    }
    std::ostringstream out;
    out << document_of(text);
    CHECK(out.str() == text);
}

} // namespace jsonplug::test
