// Reading into views.
#include "serializers.hpp"

#ifdef COUNTS_ALLOCATIONS
#include "measurement/allocations.hpp"
#endif

#include <cmath>
#include <sstream>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Trade {
    std::string_view symbol;
    std::optional<std::string_view> note;
    std::vector<std::string_view> venues;
    std::map<std::string_view, std::variant<int, std::string_view>> extras;
    std::span<const std::byte> signature;
    std::string_view desk;
};
constexpr auto jsonplug_rules(For<Trade>) {
    return rules(field<&Trade::symbol>.max_size(8), field<&Trade::desk>.omit_empty());
}

struct Message {
    std::string_view name;
    Decimal price;
    double level;
};

constexpr std::array signature{std::byte{0}, std::byte{255}};
const std::string long_venue(2000, 'v');
const Trade trade{
    "ACME", "a \"quote\"\n", {"", long_venue, "é"}, {{"k\t", "x"}, {"n", 1}}, signature, "fx"};

bool lies_in(std::string_view part, std::string_view whole) {
    return !std::less<>()(part.data(), whole.data()) &&
           std::less<>()(part.data(), whole.data() + whole.size());
}

template <class Source>
concept CanBeBorrowed =
    requires(const JsonObjectSerializer& json) { json.borrow<Trade>(std::declval<Source>()); };
static_assert(CanBeBorrowed<const std::string&> && CanBeBorrowed<std::string_view> &&
              CanBeBorrowed<std::span<const std::byte>> && CanBeBorrowed<const char*>);
static_assert(!CanBeBorrowed<std::string> && !CanBeBorrowed<std::vector<std::byte>> &&
              !CanBeBorrowed<const std::string> && !CanBeBorrowed<Input>);

} // namespace

TEST_CASE("borrow reads views on every backend and in every format, and they survive a move") {
    for (const Serializer& format : every_serializer()) {
        INFO(format->name());
        const std::string bytes = format->serialize(trade);
        Borrowed<Trade> first = format->borrow<Trade>(bytes);
        const Borrowed<Trade> moved = std::move(first);
        // This overwrites whatever the backend has kept.
        const std::string other = format->serialize(Box<std::string>{std::string(3000, '!')});
        CHECK(format->deserialize<Box<std::string>>(other).v.size() == 3000);
        CHECK((format->serialize(*moved) == bytes));

        std::istringstream stream(bytes);
        const auto from_stream = format->borrow<Trade>(stream);
        CHECK((format->serialize(*from_stream) == bytes));
    }
}

TEST_CASE("a view points into the input where the backend can do that, in short and long inputs") {
    for (const Serializer& format : all_serializers()) {
        if (format->name() != "native" && format->name() != "builtin" &&
            !binary_format(format->name())) {
            continue;
        }
        for (const std::size_t size : {3U, 2000U}) {
            INFO(format->name() << ' ' << size);
            const std::string bytes =
                format->serialize(Box<std::vector<std::string>>{{std::string(size, 'a'), "end"}});
            const auto box = format->borrow<Box<std::vector<std::string_view>>>(bytes);
            CHECK(lies_in(box->v[0], bytes));
            CHECK(lies_in(box->v[1], bytes));
        }
    }
}

TEST_CASE("a view has the mended text, also where that is as long as the input's") {
    const std::string text = "[/* cut */ \"a\xF0\x9F\x98\", \"b\"]";
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const auto views = json->borrow<std::vector<std::string_view>>(
            text, {.allow_comments = true, .replace_invalid_text = true});
        CHECK(*views == std::vector<std::string_view>{"a\uFFFD", "b"});
    }
}

TEST_CASE("borrow_into leaves nothing of the read before, and errors are those of deserialize") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const std::string text = json->serialize(trade);
        auto target = json->borrow<Trade>(text);
        json->borrow_into(R"({"symbol":"\u0042" /* ! */,"venues":[],"extras":{},"signature":""})",
                          target, {.allow_comments = true});
        CHECK(json->serialize(*target) ==
              R"({"symbol":"B","venues":[],"extras":{},"signature":""})");
        CHECK(summary(json->try_borrow_into(R"({"symbol":"123456789"})", target).error()) ==
              "wrong_length /symbol 1:11");
        CHECK(summary(json->try_borrow<Trade>(R"({"symbol":1})").error()) ==
              "type_mismatch /symbol 1:11");
        CHECK(json->try_deserialize(text, type_of<Trade>()).error().code == ErrorCode::config);
    }
}

TEST_CASE("the views that a PushReader gives outlast its next piece") {
    for (const Serializer& format : all_serializers()) {
        const std::string bytes = format->serialize(trade);
        PushReader reader(*format);
        Borrowed<Trade> target;
        reader.feed(bytes);
        reader.next_into(target).value().value();
        CHECK_FALSE(reader.next<int>());
        reader.feed(std::string(10000, ' '));
        CHECK((format->serialize(*target) == bytes));
    }
}

#ifdef COUNTS_ALLOCATIONS
TEST_CASE("a warm message of a log allocates nothing, to write or to read in pieces") {
    const Message reading{
        "a name that is too long for a short string", {"1234567890.1234567890"}, NAN};
    for (const Serializer& format : binary_formats()) {
        INFO(format->name());
        PushReader reader(*format);
        Borrowed<Message> target;
        std::string bytes;
        std::size_t count = 0;
        const auto pass_one = [&] {
            format->serialize(reading, bytes);
            for (std::size_t at = 0; at < bytes.size(); at += 7) {
                reader.feed(std::string_view(bytes).substr(at, 7));
                for (std::optional<Result<void>> status; (status = reader.next_into(target));) {
                    count += *status ? 1 : 0;
                }
            }
        };
        CHECK(bench::count_allocations(pass_one).count > 0);
        pass_one();
        CHECK(bench::count_allocations(pass_one).count == 0);
        CHECK((count == 3 && target->price == reading.price && std::isnan(target->level)));
    }
}
#endif

} // namespace jsonplug::test
