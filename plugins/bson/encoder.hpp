#pragma once

#include "root_document.hpp"

#include <jsonplug/sdk/format/codec.hpp>

#include <bson/bson.h>

#include <charconv>
#include <memory>
#include <optional>
#include <string>

namespace jsonplug::bson {

using sdk::format::Item;

/// Appends each item to a libbson document, whose buffer is kept for the next one.
class Encoder : public sdk::format::Encoder {
public:
    static constexpr std::uint32_t forms =
        sdk::format::takes_bytes | sdk::format::takes_uuids | sdk::format::takes_object_ids |
        sdk::format::takes_times | sdk::format::takes_decimals | sdk::format::takes_non_finite;
    static constexpr bool keeps_own_values = true;

    void start() noexcept;
    std::string_view finish() const noexcept;
    char* write_mark(char* out, std::uint8_t mark) noexcept;

    JSONPLUG_ALWAYS_INLINE char* write_key(char* out, const Item& key) noexcept {
        key_ = key.kind == JSONPLUG_ITEM_TEXT ? key.view() : digits_.of(key);
        return key_.size() <= INT32_MAX ? out : refuse_append();
    }

    JSONPLUG_ALWAYS_INLINE char* write(char* out, const Item& item) {
        if (item.kind == JSONPLUG_ITEM_END) {
            return close() ? out : refuse_append();
        }
        if (open_ == nullptr) [[unlikely]] {
            return open_root(out, item);
        }
        if (open_->is_array) {
            key_ = index_key(open_->count++);
        }
        bson_t* const document = open_->document;
        const char* const key = key_.data();
        const auto key_size = static_cast<int>(key_.size());
        bool fits = false;
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            fits = bson_append_null(document, key, key_size);
            break;
        case JSONPLUG_ITEM_BOOLEAN:
            fits = bson_append_bool(document, key, key_size, item.number != 0);
            break;
        case JSONPLUG_ITEM_INTEGER: {
            const auto value = static_cast<std::int64_t>(item.bits());
            if (value < 0 && !item.is_negative()) [[unlikely]] {
                return refuse_integer();
            }
            const auto narrow = static_cast<std::int32_t>(value);
            fits = item.is_wide() || narrow != value
                       ? bson_append_int64(document, key, key_size, value)
                       : bson_append_int32(document, key, key_size, narrow);
            break;
        }
        case JSONPLUG_ITEM_FLOAT:
        case JSONPLUG_ITEM_DOUBLE:
            fits = bson_append_double(document, key, key_size, item.real);
            break;
        case JSONPLUG_ITEM_TEXT:
            fits = item.text.size < INT32_MAX &&
                   bson_append_utf8(document, key, key_size, item.text.data,
                                    static_cast<int>(item.text.size));
            break;
        case JSONPLUG_ITEM_BEGIN_ARRAY:
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            fits = open(item.kind == JSONPLUG_ITEM_BEGIN_ARRAY);
            break;
        default:
            return write_unusual(out, item);
        }
        return fits ? out : refuse_append();
    }

private:
    /// An open document or array. libbson links them by their addresses.
    struct Level {
        bson_t child;
        bson_t* document = &child;
        std::uint32_t count = 0;
        bool is_array = false;
        Level* outer = nullptr;
        std::unique_ptr<Level> inner;
    };

    /// From 1000 on, libbson would call snprintf.
    JSONPLUG_ALWAYS_INLINE std::string_view index_key(std::uint32_t index) noexcept {
        if (index >= 1000) {
            return {index_, std::to_chars(index_, index_ + sizeof index_, index).ptr};
        }
        const char* digits = nullptr;
        const std::size_t size = bson_uint32_to_string(index, &digits, index_, sizeof index_);
        return {digits, size};
    }

    JSONPLUG_ALWAYS_INLINE bool open(bool is_array) {
        if (!open_->inner) [[unlikely]] {
            add_level();
        }
        Level& outer = *open_;
        open_ = outer.inner.get();
        open_->count = 0;
        open_->is_array = is_array;
        return (is_array ? bson_append_array_begin : bson_append_document_begin)(
            outer.document, key_.data(), static_cast<int>(key_.size()), &open_->child);
    }

    JSONPLUG_ALWAYS_INLINE bool close() noexcept {
        key_ = {};
        Level& inner = *open_;
        open_ = inner.outer;
        return open_ == nullptr ||
               (inner.is_array ? bson_append_array_end : bson_append_document_end)(open_->document,
                                                                                   &inner.child);
    }

    void add_level();
    char* open_root(char* out, const Item& item);
    char* write_unusual(char* out, const Item& item);
    char* write_decimal(char* out, std::string_view digits);
    bool append_element(std::string_view element);
    char* refuse_append() noexcept;
    char* refuse_integer() noexcept;

    std::optional<RootDocument> document_;
    Level root_{};
    Level* open_ = nullptr;
    /// The key of the next value.
    std::string_view key_;
    /// That of the next bytes.
    bson_subtype_t subtype_ = BSON_SUBTYPE_BINARY;
    sdk::format::KeyDigits digits_{};
    char index_[16] = {};
    std::string decimal_;
};

} // namespace jsonplug::bson
