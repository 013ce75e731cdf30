// What the forms of a value tell a variant without a tag, in every format.
#include "core/everywhere.hpp"

#include <jsonplug/formats.hpp>

namespace jsonplug::test {
namespace {

struct Scan {
    std::vector<std::byte> pixels;
};
struct Note {
    std::string words;
};
struct Folder {
    std::variant<std::vector<std::variant<Scan, Note>>, std::vector<int>> pages;
};
struct Empty {
    std::optional<int> id;
};
struct Parcel {
    std::variant<std::vector<std::byte>, std::string> content;
};
struct Meeting {
    int room;
    std::chrono::sys_seconds start;
    int seats;
};
struct Wish {
    std::string start;
    std::string seats;
};

} // namespace

TEST_CASE("a number goes to the first alternative that holds it") {
    using Any = std::variant<double, std::int64_t, std::uint64_t>;
    CHECK(read<Any>("9007199254740993") == Any(std::int64_t{9007199254740993}));
    CHECK(read<Any>("18446744073709551615") == Any(UINT64_MAX));
    CHECK(read<Any>("5").index() == 1);
    CHECK(read<Any>("5.0").index() == 0);
    using Real = std::variant<float, double>;
    CHECK(read<Real>("0.5").index() == 0);
    CHECK(read<Real>("0.123456789012").index() == 1);
    CHECK(read<Real>("16777217").index() == 1);
}

TEST_CASE("bytes and texts read back as what they were") {
    const auto format = load_format(GENERATE("cbor", "msgpack", "bson"), {});
    for (const Parcel& parcel : {Parcel{"tile"}, Parcel{std::vector<std::byte>(3)}}) {
        CHECK(format->deserialize<Parcel>(format->serialize(parcel)).content == parcel.content);
    }
    using Either = std::variant<Folder, Empty>;
    const Either folder = Folder{std::vector<std::variant<Scan, Note>>{Scan{{std::byte{7}}}}};
    CHECK(builtin().serialize(format->deserialize<Either>(format->serialize(folder))) ==
          R"({"pages":[{"pixels":"Bw=="}]})");
    CHECK(format->stats().bytes_taken_over == 0);
}

TEST_CASE("an alternative that was tried in vain leaves nothing behind") {
    CHECK(read<std::variant<Meeting, Wish>>(R"({"room":1,"start":"soon","seats":"all"})").index() ==
          1);
    CHECK(read<int>("1") == 1);
}

} // namespace jsonplug::test
