// An application as it was written against version 1. It exits with 0 if all still works.
#include <jsonplug/jsonplug.hpp>

#include <iostream>
#include <map>
#include <sstream>

namespace shop {

struct Cents {
    std::int64_t count = 0;
};
enum class Size { small, large, other };
struct Post {
    std::string zip_code;
};
struct Pickup {};
using Delivery = std::variant<Post, Pickup, jsonplug::Unknown>;

struct Order {
    std::uint64_t order_id = 0;
    Size size = Size::small;
    Cents price;
    Delivery delivery;
    jsonplug::Tristate<std::string> gift_note;
    std::vector<int> coupons;
    int retries = 3;
    int scratch = 0;
    std::map<std::string, jsonplug::Value> other;

    bool is_free() const { return price.count == 0; }
};

using namespace jsonplug::rule;

constexpr auto jsonplug_rules(jsonplug::For<Size>) {
    return rules(enumerator(Size::small, "S"), enumerator(Size::large, "L"), fallback(Size::other));
}

constexpr auto jsonplug_rules(jsonplug::For<Delivery>) {
    return rules(tag("by"), alternative<Post>("post"));
}

constexpr auto jsonplug_rules(jsonplug::For<Order>) {
    return rules(camel_case, field<&Order::order_id>.named("id").alias("number").quoted(),
                 field<&Order::coupons>.omit_empty(), field<&Order::retries>.defaulted(),
                 field<&Order::scratch>.skip(), field<&Order::other>.unknown_keys(),
                 computed<&Order::is_free>("free"));
}

class OnlyNull final : public jsonplug::JsonObjectSerializer {
public:
    OnlyNull() : JsonObjectSerializer("only null") {}

private:
    jsonplug::Outcome parse_stream(std::istream& input, jsonplug::EventSink& sink) const override {
        std::string text;
        std::getline(input, text, '\0');
        return text == "null" && sink.null() ? jsonplug::Outcome::done
                                             : jsonplug::Outcome::declined;
    }
};

} // namespace shop

template <> struct jsonplug::Converter<shop::Cents> {
    static std::int64_t to_json(const shop::Cents& cents) { return cents.count; }
    static shop::Cents from_json(std::int64_t count) {
        return count >= 0 ? shop::Cents{count} : throw ConversionError("a debt");
    }
};

int main(int /*argc*/, char** argv) {
    int failures = 0;
    const auto expect = [&](bool holds, const char* what) {
        if (!holds) {
            ++failures;
            std::cerr << "broken: " << what << '\n';
        }
    };
    using shop::Order;
    const std::shared_ptr<const jsonplug::JsonObjectSerializer> json = jsonplug::load();
    const std::string stored =
        R"({"id":"7","size":"L","price":250,"delivery":{"by":"post","zip_code":"N1"},)"
        R"("giftNote":null,"retries":3,"free":false,"colour":["red",1]})";

    std::istringstream stream(stored);
    const auto order = json->deserialize<Order>(stream);
    expect(json->serialize(order) == stored, "a stored document");
    Order reused = json->deserialize<Order>(std::as_bytes(std::span(stored)));
    json->deserialize_into(std::span<const char>(stored), reused, {.allow_comments = true});
    std::string out;
    json->serialize(reused, out, {.pretty = true});
    expect(json->deserialize<jsonplug::Value>(out) == jsonplug::Value::from(order), "Value");

    const jsonplug::Result<Order> refused = json->try_deserialize<Order>("{\n\"price\":-1}");
    const jsonplug::Error& error = refused.error();
    expect(!refused && error.code == jsonplug::ErrorCode::invalid_value && error.path == "/price" &&
               error.offset == 10 && error.line == 2 && error.column == 9 &&
               error.message().find("a debt") != std::string::npos,
           "an error");

    const jsonplug::Type type = jsonplug::type_of<Order>();
    expect(json->serialize(type, json->deserialize(stored, type).get()) == stored, "Type");
    expect(jsonplug::schema_of<Order>().contains("$schema"), "a schema");

    std::stringstream lines;
    jsonplug::RecordWriter writer(*json, lines);
    writer.write(order);
    writer.finish();
    for (const jsonplug::Result<Order>& line : jsonplug::read_lines<Order>(*json, lines)) {
        reused.order_id += line.value().order_id;
    }
    expect(reused.order_id == 14, "JSON Lines");

    const shop::OnlyNull own;
    expect(!own.deserialize<std::optional<int>>("null") && own.deserialize<int>("4") == 4 &&
               own.stats().declined == 1 && own.name() == "only null",
           "a subclass");

    jsonplug::Config config;
    config.backend = "words";
    config.limits.max_depth = 8;
    config.plugins["words"] = {argv[1], {{"lenient", "true"}}};
    const auto words = jsonplug::load(config);
    expect(words->deserialize<bool>("true") && words->stats().declined == 0, "an SDK plugin");
    expect(words->deserialize<int>("5") == 5 && words->stats().declined == 1, "a decline");
    return failures;
}
