#include "decoder.hpp"

#include "marks.hpp"

#include <jsonplug/codec/numbers.hpp>

namespace jsonplug::bson {
namespace {

Item binary_at(const bson_iter_t& iterator) noexcept {
    bson_subtype_t subtype{};
    std::uint32_t size = 0;
    const std::uint8_t* data = nullptr;
    bson_iter_binary(&iterator, &subtype, &size, &data);
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    // Any byte may stand there, which the enum need not hold.
    switch (iterator.raw[iterator.d2]) {
    case BSON_SUBTYPE_BINARY:
        return Item::bytes(bytes);
    // Each driver had its own order for the bytes of an old UUID.
    case BSON_SUBTYPE_BINARY_DEPRECATED:
    case BSON_SUBTYPE_UUID_DEPRECATED:
        return Item::bytes(bytes).marked(first_mark + iterator.raw[iterator.d2]);
    case BSON_SUBTYPE_UUID:
        return size == 16 ? Item::with_text(JSONPLUG_ITEM_UUID, bytes)
                          : Item::foreign("a UUID that does not have 16 bytes");
    default:
        return Item::foreign("binary data of a special subtype");
    }
}

Item time_of(std::int64_t milliseconds) noexcept {
    const std::int64_t rest = milliseconds % 1000;
    return Item::time(
        {milliseconds / 1000 - (rest < 0 ? 1 : 0), (rest < 0 ? rest + 1000 : rest) * 1'000'000});
}

} // namespace

Item Decoder::malformed(At at) const noexcept {
    const auto type = static_cast<unsigned char>(input_[offset(at)]);
    if (type == BSON_TYPE_EOD) {
        return Item::fault("a document ends before its size says");
    }
    return type > BSON_TYPE_DECIMAL128 && type != BSON_TYPE_MAXKEY && type != BSON_TYPE_MINKEY
               ? Item::fault("an element has a type that BSON does not have")
               : Item::fault("an element is malformed, or longer than its document");
}

Item Decoder::unusual() noexcept {
    switch (bson_iter_type_unsafe(&iterator_)) {
    case BSON_TYPE_BINARY:
        return binary_at(iterator_);
    case BSON_TYPE_OID:
        return Item::with_text(
            JSONPLUG_ITEM_OBJECT_ID,
            {reinterpret_cast<const char*>(bson_iter_oid_unsafe(&iterator_)), sizeof(bson_oid_t)});
    case BSON_TYPE_DATE_TIME:
        return time_of(bson_iter_date_time(&iterator_));
    case BSON_TYPE_DECIMAL128: {
        bson_decimal128_t number{};
        bson_iter_decimal128(&iterator_, &number);
        bson_decimal128_to_string(&number, digits_);
        return codec::is_number(digits_) ? Item::decimal(digits_)
                                         : Item::foreign("a Decimal128 that is not finite");
    }
    case BSON_TYPE_TIMESTAMP:
        return Item::foreign("a replication timestamp");
    case BSON_TYPE_REGEX:
        return Item::foreign("a regular expression");
    case BSON_TYPE_CODE:
    case BSON_TYPE_CODEWSCOPE:
        return Item::foreign("JavaScript code");
    case BSON_TYPE_UNDEFINED:
        return Item::foreign("\"undefined\"");
    case BSON_TYPE_SYMBOL:
        return Item::foreign("a symbol");
    case BSON_TYPE_DBPOINTER:
        return Item::foreign("a DBPointer");
    default:
        return Item::foreign("a MinKey or MaxKey");
    }
}

} // namespace jsonplug::bson
