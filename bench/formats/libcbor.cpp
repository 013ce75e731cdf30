#include "baselines/reading.hpp"
#include "baselines/writing.hpp"
#include "formats/libraries.hpp"

#include <cbor.h>

#include <span>

namespace jsonplug::bench {
namespace {

struct Release {
    void operator()(cbor_item_t* item) const noexcept { cbor_decref(&item); }
};
using Tree = std::unique_ptr<cbor_item_t, Release>;

cbor_data bytes_of(std::string_view document) {
    return reinterpret_cast<cbor_data>(document.data());
}

struct CborParser {
    using Node = const cbor_item_t*;

    template <class T> void read(const std::string& document, T& out) {
        cbor_load_result result{};
        const Tree tree(cbor_load(bytes_of(document), document.size(), &result));
        expect(tree != nullptr, "CBOR");
        Reading<CborParser>::read_root(Node(tree.get()), out);
    }

    static bool is_null(Node node) { return cbor_is_null(node); }

    static bool boolean(Node node) {
        expect(cbor_is_bool(node), "a boolean");
        return cbor_get_bool(node);
    }

    static std::uint64_t uint64(Node node) {
        expect(cbor_isa_uint(node), "an integer without a sign");
        return cbor_get_int(node);
    }

    static std::int64_t int64(Node node) {
        return static_cast<std::int64_t>(cbor_isa_negint(node) ? ~cbor_get_int(node)
                                                               : uint64(node));
    }

    static double real(Node node) {
        expect(cbor_is_float(node), "a real");
        return cbor_float_get_float(node);
    }

    static std::string_view text(Node node) {
        expect(cbor_isa_string(node) && cbor_string_is_definite(node), "a string");
        return {reinterpret_cast<const char*>(cbor_string_handle(node)), cbor_string_length(node)};
    }

    static std::span<cbor_item_t*> array(Node node) {
        expect(cbor_isa_array(node), "an array");
        return {cbor_array_handle(node), cbor_array_size(node)};
    }

    static std::span<cbor_pair> object(Node node) {
        expect(cbor_isa_map(node), "a map");
        return {cbor_map_handle(node), cbor_map_size(node)};
    }

    static std::size_t size(std::span<cbor_item_t*> array) { return array.size(); }

    static std::string_view tag(std::span<cbor_pair> object, std::string_view key) {
        for (const cbor_pair& member : object) {
            if (text(member.key) == key) {
                return text(member.value);
            }
        }
        throw_expected("a tag");
    }

    template <class Visit> static void members(std::span<cbor_pair> object, const Visit& visit) {
        for (const cbor_pair& member : object) {
            visit(text(member.key), member.value);
        }
    }
};

/// Items wait on a stack until their container's size is known.
class CborPrinter {
public:
    template <class T> std::string_view write(const T& value) {
        Writing<CborPrinter>{*this}.write(value);
        const Tree tree(waiting_.back());
        waiting_.clear();
        std::size_t size = 0;
        while ((size = cbor_serialize(tree.get(), bytes_.data(), bytes_.size())) == 0) {
            bytes_.resize(2 * bytes_.size());
        }
        return {reinterpret_cast<const char*>(bytes_.data()), size};
    }

    void key(std::string_view name) { text(name); }
    void boolean(bool value) { waiting_.push_back(cbor_build_bool(value)); }
    void real(double value) { waiting_.push_back(cbor_build_float8(value)); }
    void uint64(std::uint64_t value) { waiting_.push_back(cbor_build_uint64(value)); }

    void int64(std::int64_t value) {
        const auto bits = static_cast<std::uint64_t>(value);
        waiting_.push_back(value < 0 ? cbor_build_negint64(~bits) : cbor_build_uint64(bits));
    }

    void text(std::string_view value) {
        waiting_.push_back(cbor_build_stringn(value.data(), value.size()));
    }

    void begin_array() {}
    void begin_object() {}

    void end_array(std::size_t count) {
        cbor_item_t* const array = cbor_new_definite_array(count);
        for (cbor_item_t* element : std::span(waiting_).last(count)) {
            expect(cbor_array_push(array, cbor_move(element)), "room");
        }
        replace_last(count, array);
    }

    void end_object(std::size_t count) {
        cbor_item_t* const map = cbor_new_definite_map(count);
        for (std::size_t at = waiting_.size() - 2 * count; at < waiting_.size(); at += 2) {
            expect(cbor_map_add(map, {cbor_move(waiting_[at]), cbor_move(waiting_[at + 1])}),
                   "room");
        }
        replace_last(2 * count, map);
    }

private:
    void replace_last(std::size_t count, cbor_item_t* container) {
        waiting_.resize(waiting_.size() - count);
        waiting_.push_back(container);
    }

    std::vector<cbor_item_t*> waiting_;
    std::vector<unsigned char> bytes_ = std::vector<unsigned char>(1024);
};

} // namespace

void add_libcbor(Baselines& baselines) {
    const Baseline baseline{.name = "libcbor's tree", .library = "cbor"};
    add_reader<CborParser, FormatTypes>(baselines, baseline);
    add_writer<CborPrinter, FormatTypes>(baselines, baseline);
}

void scan_with_libcbor(std::string_view document) {
    while (!document.empty()) {
        const cbor_decoder_result item =
            cbor_stream_decode(bytes_of(document), document.size(), &cbor_empty_callbacks, nullptr);
        expect(item.status == CBOR_DECODER_FINISHED, "CBOR");
        document.remove_prefix(item.read);
    }
}

} // namespace jsonplug::bench
