// The token layers of cbor and msgpack, against the libraries that they stand in for.
#include "core/generated.hpp"
#include "formats/both_ways.hpp"

#include <cbor.h>
#include <msgpack/null_visitor.hpp>
#include <msgpack/object.hpp>
#include <msgpack/sbuffer.hpp>
#include <msgpack/unpack.hpp>

namespace jsonplug::test {
namespace {

/// Numbers and sizes on both sides of each change of encoding, and then generated documents.
std::vector<Value> documents() {
    Array edges;
    for (unsigned bits = 0; bits < 63; ++bits) {
        const std::int64_t edge = std::int64_t{1} << bits;
        edges.insert(edges.end(), {edge - 1, edge, -edge, -edge - 1});
    }
    for (const std::size_t size : {15U, 16U, 23U, 24U, 31U, 32U, 255U, 256U, 65535U, 65536U}) {
        edges.insert(edges.end(), {std::string(size, 'x'), Array(size)});
    }
    std::vector<Value> all{edges, UINT64_MAX, INT64_MIN};
    for (Random random(3); all.size() < 40;) {
        Everything object = generate(random, 0);
        object.any = nullptr;
        object.raw.reset();
        object.rest = {};
        all.push_back(Value::from(object));
    }
    return all;
}

} // namespace

TEST_CASE("libcbor reads what cbor writes, and writes it the same") {
    for (const Value& document : documents()) {
        const std::string ours = format("cbor").serialize(document);
        cbor_load_result result{};
        cbor_item_t* tree =
            cbor_load(reinterpret_cast<cbor_data>(ours.data()), ours.size(), &result);
        REQUIRE(result.read == ours.size());
        REQUIRE(tree != nullptr);
        std::string theirs(ours.size(), '\0');
        CHECK(cbor_serialize(tree, reinterpret_cast<cbor_mutable_data>(theirs.data()),
                             theirs.size()) != 0);
        cbor_decref(&tree);
        CHECK(format("cbor").deserialize<Value>(theirs) == document);
    }
}

TEST_CASE("msgpack-cxx reads what msgpack writes, and its own encoding is read back") {
    for (const Value& document : documents()) {
        const std::string ours = format("msgpack").serialize(document);
        msgpack::sbuffer theirs;
        msgpack::pack(theirs, msgpack::unpack(ours.data(), ours.size()).get());
        CHECK(format("msgpack").deserialize<Value>(
                  std::string_view(theirs.data(), theirs.size())) == document);
        // It writes a whole real as an integer, and the first documents have no real.
        CHECK((document.is_object() || std::string_view(theirs.data(), theirs.size()) == ours));
    }
}

TEST_CASE("msgpack-cxx and msgpack agree on where each short item ends") {
    std::size_t accepted = 0;
    for (int lead = 0; lead < 256; ++lead) {
        for (std::size_t size = 0; size < 35; ++size) {
            const std::string bytes = static_cast<char>(lead) + std::string(size, '\0');
            msgpack::null_visitor nothing;
            std::size_t end = 0;
            const bool is_whole =
                msgpack::parse(bytes.data(), bytes.size(), end, nothing) && end == bytes.size();
            const std::string ours = decoded("msgpack", type_of<Value>(), bytes);
            CAPTURE(lead, size, ours);
            // An extension is refused for itself, before what follows it is seen.
            if (!ours.starts_with("type_mismatch")) {
                REQUIRE(is_whole == !ours.starts_with("syntax"));
            }
            accepted += is_whole ? 1 : 0;
        }
    }
    CHECK(accepted == 255);
}

} // namespace jsonplug::test
