#pragma once

#include <jsonplug/sdk/format/codec.hpp>

#include <bson/bson.h>

#include <bit>

namespace jsonplug::bson {

using sdk::format::Item;

/// Reads BSON with libbson's iterator, which checks each element against its document's end.
class Decoder {
public:
    /// An element, and the end of the document that holds it. The root is at offset 0.
    struct Place {
        std::uint32_t offset;
        std::uint32_t limit;
    };
    /// The bits of a Place. GCC makes no tail call that returns a struct, and without those a deep
    /// document takes twice the stack.
    using At = const struct PlaceBits*;

    At start(std::string_view input) noexcept {
        input_ = input;
        element_ = 0;
        return pack({0, UINT32_MAX});
    }

    static std::size_t offset(At at) noexcept { return unpack(at).offset; }

    template <class Take> JSONPLUG_ALWAYS_INLINE At read(At at, Take take) {
        if (offset(at) == 0) [[unlikely]] {
            return read_document(0, JSONPLUG_ITEM_BEGIN_OBJECT, take);
        }
        if (!find(at)) [[unlikely]] {
            return take(malformed(at), at);
        }
        const At after = pack({iterator_.next_off, unpack(at).limit});
        switch (bson_iter_type_unsafe(&iterator_)) {
        case BSON_TYPE_NULL:
            return take(Item::null(), after);
        case BSON_TYPE_BOOL:
            return take(Item::boolean(bson_iter_bool_unsafe(&iterator_)), after);
        case BSON_TYPE_INT32:
            return take(Item::signed_integer(bson_iter_int32_unsafe(&iterator_)), after);
        case BSON_TYPE_INT64:
            return take(
                Item::signed_integer(bson_iter_int64_unsafe(&iterator_), JSONPLUG_ITEM_IS_WIDE),
                after);
        case BSON_TYPE_DOUBLE:
            return take(Item::double_real(bson_iter_double_unsafe(&iterator_)), after);
        case BSON_TYPE_UTF8: {
            std::size_t size = 0;
            const char* text = bson_iter_utf8_unsafe(&iterator_, &size);
            return take(Item::string({text, size}), after);
        }
        case BSON_TYPE_DOCUMENT:
            return read_document(iterator_.d1, JSONPLUG_ITEM_BEGIN_OBJECT, take);
        case BSON_TYPE_ARRAY:
            return read_document(iterator_.d1, JSONPLUG_ITEM_BEGIN_ARRAY, take);
        default:
            return take(unusual(), after);
        }
    }

    /// A key is part of its element, so the position stays.
    template <class Take> JSONPLUG_ALWAYS_INLINE At read_key(At at, Take take) {
        if (!find(at)) [[unlikely]] {
            return take(malformed(at), at);
        }
        return take(
            Item::string({bson_iter_key_unsafe(&iterator_), iterator_.d1 - iterator_.key - 1}), at);
    }

    static bool ends(At at) noexcept { return offset(at) + 1 == unpack(at).limit; }
    static At leave(At end, At container) noexcept {
        return pack({unpack(end).limit, unpack(container).limit});
    }

private:
    static At pack(Place place) noexcept { return std::bit_cast<At>(place); }
    static Place unpack(At at) noexcept { return std::bit_cast<Place>(at); }

    /// Puts the iterator on an element. It is there already when the key has been read.
    JSONPLUG_ALWAYS_INLINE bool find(At position) noexcept {
        const Place at = unpack(position);
        if (element_ != at.offset) {
            const auto* data = reinterpret_cast<const std::uint8_t*>(input_.data());
            const bool is_found =
                bson_iter_init_from_data_at_offset(&iterator_, data, at.limit, at.offset, 0);
            element_ = is_found ? at.offset : 0;
        }
        return element_ != 0;
    }

    /// libbson has checked that an inner document lies in its parent, but nothing else of it.
    template <class Take>
    JSONPLUG_ALWAYS_INLINE At read_document(std::uint32_t first, std::uint32_t kind, Take& take) {
        std::uint32_t size = 0;
        if (input_.size() - first < sizeof size) {
            return take(Item::cut_off(), nullptr);
        }
        std::memcpy(&size, input_.data() + first, sizeof size);
        size = BSON_UINT32_FROM_LE(size);
        if (size > input_.size() - first) {
            return take(Item::fault("the input is shorter than the document's size"), nullptr);
        }
        if (size < 5 || size > INT32_MAX || input_[first + size - 1] != '\0') {
            return take(Item::fault("a document does not end where its size says"), nullptr);
        }
        return take(kind == JSONPLUG_ITEM_BEGIN_ARRAY ? Item::array(Item::uncounted)
                                                      : Item::object(Item::uncounted),
                    pack({first + 4, first + size}));
    }

    Item malformed(At at) const noexcept;
    Item unusual() noexcept;

    bson_iter_t iterator_{};
    std::string_view input_;
    char digits_[BSON_DECIMAL128_STRING] = {};
    /// The offset of the element that the iterator is on, or 0.
    std::uint32_t element_ = 0;
};

} // namespace jsonplug::bson
