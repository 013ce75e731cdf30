#include "formats/decoding.hpp"

#include "text/utf8.hpp"
#include "text/wording.hpp"

#include <jsonplug/common/numbers.hpp>
#include <jsonplug/detail/text_functions.hpp>

#include <cmath>
#include <utility>

namespace jsonplug::detail {
namespace {

std::string description_of(const Item& key) {
    switch (key.kind) {
    case JSONPLUG_ITEM_NULL:
        return "null";
    case JSONPLUG_ITEM_BOOLEAN:
        return "a boolean";
    case JSONPLUG_ITEM_FLOAT:
    case JSONPLUG_ITEM_DOUBLE:
        return "a real number";
    case JSONPLUG_ITEM_BEGIN_ARRAY:
        return "an array";
    case JSONPLUG_ITEM_BEGIN_OBJECT:
        return "an object";
    case JSONPLUG_ITEM_TIME:
        return "a time";
    case JSONPLUG_ITEM_FOREIGN:
        return visible(key.view());
    default:
        return "bytes";
    }
}

} // namespace

bool TapeFiller::take_item(const jsonplug_decoding* self, const jsonplug_item* item,
                           std::size_t offset) noexcept {
    auto& filler = const_cast<TapeFiller&>(*static_cast<const TapeFiller*>(self));
    if (!filler.has_stopped_) {
        filler.offset_ = offset;
        filler.has_stopped_ = !guarded([&] { return filler.add(Item{*item}); });
    }
    return !filler.has_stopped_;
}

bool TapeFiller::refuse(ErrorCode code, std::string reason) {
    fault = Fault{code, std::move(reason), offset_};
    return false;
}

bool TapeFiller::add(const Item& item) {
    if ((item.kind == JSONPLUG_ITEM_TEXT || item.kind == JSONPLUG_ITEM_TIME_TEXT) &&
        find_invalid_utf8(item.view()) != std::string_view::npos) [[unlikely]] {
        return refuse(ErrorCode::invalid_encoding,
                      "invalid UTF-8 in the text " + in_quotes(item.view()));
    }
    if (item.begins_container() && depth_ == max_depth) [[unlikely]] {
        const Fault deep = too_deep(max_depth);
        return refuse(deep.code, deep.reason);
    }
    if (hidden_from_) [[unlikely]] {
        return pass_hidden(item);
    }
    builder_->at(offset_);
    if (item.kind == JSONPLUG_ITEM_END) {
        if (!(is_object_[depth_] ? builder_->end_object() : builder_->end_array())) {
            return false;
        }
        wants_key_ = is_object_[--depth_];
        return true;
    }
    if (std::exchange(wants_key_, false)) {
        return add_key(item);
    }
    if (item.begins_container()) {
        is_object_[++depth_] = item.kind == JSONPLUG_ITEM_BEGIN_OBJECT;
    }
    wants_key_ = is_object_[depth_];
    return add_value(item);
}

/// Drops the content that a foreign value wraps, for which one unreadable node stands already.
bool TapeFiller::pass_hidden(const Item& item) {
    if (item.begins_container()) {
        ++depth_;
    } else if (item.kind == JSONPLUG_ITEM_END && depth_-- == hidden_from_) {
        return false;
    } else if (depth_ == hidden_from_ && (item.kind != JSONPLUG_ITEM_FOREIGN || !item.wraps())) {
        hidden_from_.reset();
    }
    return true;
}

/// A key that is no text becomes the one that JSON has for it.
bool TapeFiller::add_key(const Item& item) {
    char text[40];
    switch (item.kind) {
    case JSONPLUG_ITEM_TEXT:
    case JSONPLUG_ITEM_TIME_TEXT:
        return builder_->key(item.view());
    case JSONPLUG_ITEM_BIG_INTEGER:
        return is_number(item.view()) && builder_->key(item.view());
    case JSONPLUG_ITEM_INTEGER:
        return builder_->integer_key(KeyDigits().of(item));
    case JSONPLUG_ITEM_UUID:
        return item.text.size == 16 &&
               builder_->key(
                   {text, format_uuid(reinterpret_cast<const std::uint8_t*>(item.text.data), text,
                                      sizeof text)});
    case JSONPLUG_ITEM_TIME:
        if (item.is_in_calendar()) {
            const std::size_t size = format_date_time(
                {item.instant.seconds, item.instant.nanoseconds}, text, sizeof text);
            return size <= sizeof text && builder_->key({text, size});
        }
        [[fallthrough]];
    default:
        return refuse(ErrorCode::type_mismatch,
                      "expected a text or an integer as a key, found " + description_of(item));
    }
}

bool TapeFiller::add_value(const Item& item) {
    switch (item.kind) {
    case JSONPLUG_ITEM_NULL:
        return builder_->null();
    case JSONPLUG_ITEM_BOOLEAN:
        return builder_->boolean(item.number != 0);
    case JSONPLUG_ITEM_INTEGER:
        return add_integer(item);
    case JSONPLUG_ITEM_BIG_INTEGER:
        return builder_->number(item.view());
    case JSONPLUG_ITEM_FLOAT:
    case JSONPLUG_ITEM_DOUBLE:
        // A float from the wire is an exact number, and not a short way to write its digits.
        return std::isfinite(item.real)
                   ? builder_->real(item.real)
                   : builder_->unreadable(ErrorCode::not_finite,
                                          std::isnan(item.real)
                                              ? "expected a finite number, found NaN"
                                              : "expected a finite number, found infinity");
    case JSONPLUG_ITEM_TEXT:
        return builder_->string(item.view());
    case JSONPLUG_ITEM_BYTES:
    case JSONPLUG_ITEM_UUID:
    case JSONPLUG_ITEM_OBJECT_ID:
        return builder_->bytes(item.meaning(), item.view());
    case JSONPLUG_ITEM_TIME:
        return item.is_in_calendar()
                   ? builder_->instant(item.instant)
                   : builder_->unreadable(ErrorCode::out_of_range,
                                          "the time is outside the years 0000 to 9999");
    case JSONPLUG_ITEM_TIME_TEXT:
        return add_time_text(item.view());
    case JSONPLUG_ITEM_BEGIN_ARRAY:
        return builder_->begin_array();
    case JSONPLUG_ITEM_BEGIN_OBJECT:
        return builder_->begin_object();
    case JSONPLUG_ITEM_FOREIGN:
        if (item.wraps()) {
            hidden_from_ = depth_;
        }
        return builder_->unreadable(ErrorCode::type_mismatch,
                                    "found " + visible(item.view()) +
                                        ", which has no counterpart in JSON");
    default:
        return false;
    }
}

bool TapeFiller::add_integer(const Item& item) noexcept {
    const auto value = static_cast<std::int64_t>(item.bits());
    if (value < 0 && !item.is_negative()) {
        return builder_->uint64(item.number);
    }
    return item.is_wide() ? builder_->wide_int64(value) : builder_->int64(value);
}

bool TapeFiller::add_time_text(std::string_view text) {
    try {
        const auto time = parse_date_time(text);
        return builder_->instant({time.seconds, time.nanoseconds});
    } catch (const ConversionError& error) {
        return builder_->unreadable(error.code, error.what());
    }
}

} // namespace jsonplug::detail
