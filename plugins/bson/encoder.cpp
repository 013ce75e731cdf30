#include "encoder.hpp"

#include "marks.hpp"

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/sdk/entry.h>

#include <utility>

namespace jsonplug::bson {

void Encoder::start() noexcept {
    subtype_ = BSON_SUBTYPE_BINARY;
    // libbson cannot use a document again that was left with an open child.
    if (open_ != nullptr || (document_ && root_.document->len > JSONPLUG_RETAINED_BYTES)) {
        document_.reset();
        open_ = nullptr;
    }
}

std::string_view Encoder::finish() const noexcept {
    return {reinterpret_cast<const char*>(bson_get_data(root_.document)), root_.document->len};
}

char* Encoder::open_root(char* out, const Item& item) {
    if (item.kind != JSONPLUG_ITEM_BEGIN_OBJECT) {
        return refuse(JSONPLUG_REFUSAL_TYPE_MISMATCH,
                      "a BSON document must be an object; put this value into one");
    }
    if (document_) {
        bson_reinit(root_.document);
    } else {
        root_.document = document_.emplace().get();
    }
    open_ = &root_;
    return out;
}

void Encoder::add_level() {
    open_->inner = std::make_unique<Level>();
    open_->inner->outer = open_;
}

char* Encoder::write_mark(char* out, std::uint8_t mark) noexcept {
    if (mark == first_mark + BSON_SUBTYPE_BINARY_DEPRECATED ||
        mark == first_mark + BSON_SUBTYPE_UUID_DEPRECATED) {
        subtype_ = static_cast<bson_subtype_t>(mark - first_mark);
    }
    return out;
}

char* Encoder::write_decimal(char* out, std::string_view digits) {
    // libbson rounds some numbers and wraps some exponents, so its result is compared.
    bson_decimal128_t number{};
    char kept[BSON_DECIMAL128_STRING] = {};
    if (bson_decimal128_from_string(decimal_.assign(digits).c_str(), &number)) {
        bson_decimal128_to_string(&number, kept);
    }
    if (!codec::is_number(kept) || codec::ExactNumber(kept) != codec::ExactNumber(digits)) {
        return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                      "BSON holds up to 34 digits, with exponents from -6176 to 6144");
    }
    return bson_append_decimal128(open_->document, key_.data(), static_cast<int>(key_.size()),
                                  &number)
               ? out
               : refuse_append();
}

/// libbson copies an element only out of a document, so it gets one around it.
bool Encoder::append_element(std::string_view element) {
    const std::uint32_t size = BSON_UINT32_TO_LE(static_cast<std::uint32_t>(element.size() + 5));
    std::string bytes(reinterpret_cast<const char*>(&size), sizeof size);
    bytes.append(element).push_back('\0');
    bson_iter_t iterator;
    return bson_iter_init_from_data(&iterator, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                    bytes.size()) &&
           bson_iter_next(&iterator) &&
           bson_append_iter(open_->document, key_.data(), static_cast<int>(key_.size()), &iterator);
}

char* Encoder::write_unusual(char* out, const Item& item) {
    bson_t* const document = open_->document;
    const auto key_size = static_cast<int>(key_.size());
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(item.text.data);
    bool fits = false;
    switch (item.kind) {
    case JSONPLUG_ITEM_BIG_INTEGER:
        return refuse_integer();
    case JSONPLUG_ITEM_NUMBER:
        return write_decimal(out, item.view());
    case JSONPLUG_ITEM_FOREIGN:
        fits = append_element(item.view());
        break;
    case JSONPLUG_ITEM_TIME:
        if (item.instant.nanoseconds % 1'000'000 != 0 &&
            (item.flags & JSONPLUG_ITEM_MAY_BE_CUT) == 0) {
            return refuse(JSONPLUG_REFUSAL_INVALID_VALUE,
                          "BSON holds whole milliseconds, so this time would be cut; the rule "
                          "lenient_time allows that");
        }
        fits = bson_append_date_time(document, key_.data(), key_size,
                                     item.instant.seconds * 1000 +
                                         item.instant.nanoseconds / 1'000'000);
        break;
    case JSONPLUG_ITEM_OBJECT_ID: {
        bson_oid_t id;
        bson_oid_init_from_data(&id, bytes);
        fits = bson_append_oid(document, key_.data(), key_size, &id);
        break;
    }
    default:
        // libbson wants an address even for no bytes.
        fits = item.text.size < INT32_MAX &&
               bson_append_binary(document, key_.data(), key_size,
                                  item.kind == JSONPLUG_ITEM_UUID
                                      ? BSON_SUBTYPE_UUID
                                      : std::exchange(subtype_, BSON_SUBTYPE_BINARY),
                                  bytes != nullptr ? bytes : bson_get_data(document),
                                  static_cast<std::uint32_t>(item.text.size));
    }
    return fits ? out : refuse_append();
}

/// libbson does not say why an append failed, but has only these two reasons.
char* Encoder::refuse_append() noexcept {
    if (key_.find('\0') != std::string_view::npos) {
        return refuse(JSONPLUG_REFUSAL_INVALID_VALUE, "BSON cannot hold a NUL in a key");
    }
    return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                  "the document is too large for libbson, whose version 1.23 stops at 1 GiB");
}

char* Encoder::refuse_integer() noexcept {
    return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                  "BSON holds integers from -9223372036854775808 to 9223372036854775807");
}

} // namespace jsonplug::bson
