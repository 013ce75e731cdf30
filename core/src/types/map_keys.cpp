#include "types/map_keys.hpp"

#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/integers.hpp"
#include "types/type_details.hpp"

#include <jsonplug/detail/uses.hpp>

#include <charconv>

// Integers, enums, times, identifiers and converted types as the text of a map's key.
namespace jsonplug::detail {
namespace {

/// An object for the length of a scope. A small one needs no allocation.
class KeyObject {
public:
    explicit KeyObject(const jsonplug_type& type) : type_(type) {
        if (type.size > sizeof room_ || type.alignment > alignof(std::max_align_t)) {
            large_ = make_object(type);
        } else if (!type.construct(room_)) {
            rethrow_held_exception();
        }
    }
    KeyObject(const KeyObject&) = delete;
    KeyObject& operator=(const KeyObject&) = delete;
    ~KeyObject() {
        if (large_ == nullptr) {
            type_.destroy(room_);
        }
    }

    void* get() noexcept { return large_ != nullptr ? large_.get() : room_; }

private:
    const jsonplug_type& type_;
    alignas(std::max_align_t) std::byte room_[64];
    std::shared_ptr<void> large_;
};

template <class Integer> jsonplug_chars integer_key(Integer value, KeyBuffer& buffer) {
    char* const first = buffer.brief.data();
    const char* end = std::to_chars(first, first + buffer.brief.size(), value).ptr;
    return {first, static_cast<std::size_t>(end - first)};
}

jsonplug_chars formatted_key(const jsonplug_text_type& text, const void* key, KeyBuffer& buffer) {
    const std::size_t size = text.format(key, buffer.brief.data(), buffer.brief.size());
    return size <= buffer.brief.size() ? jsonplug_chars{buffer.brief.data(), size}
                                       : jsonplug_chars{};
}

jsonplug_chars converted_key(const jsonplug_proxy_type& proxy, const void* key, KeyBuffer& buffer) {
    KeyObject stand_in(*proxy.stand_in);
    if (!proxy.store(key, stand_in.get())) {
        return {};
    }
    const jsonplug_chars text = write_key(*proxy.stand_in, stand_in.get(), buffer);
    if (text.data == nullptr || text.data == buffer.brief.data()) {
        return text;
    }
    // The text may lie in the stand-in.
    buffer.longer.assign(text.data, text.size);
    return {buffer.longer.data(), buffer.longer.size()};
}

} // namespace

bool read_key(const jsonplug_type& type, void* key, std::string_view text) {
    if (type.kind == JSONPLUG_KIND_TEXT) {
        return type.as.text.assign(key, text.data(), text.size());
    }
    if (type.kind == JSONPLUG_KIND_PROXY) {
        KeyObject stand_in(*type.as.proxy.stand_in);
        return read_key(*type.as.proxy.stand_in, stand_in.get(), text) &&
               type.as.proxy.load(key, stand_in.get());
    }
    if (!is_integer_text(text)) {
        throw ConversionError("expected an integer as the key, found " + in_quotes(text),
                              ErrorCode::type_mismatch);
    }
    const Number number = classify_number(text);
    if (!fits(type, number)) {
        throw ConversionError("the key " + in_quotes(text) + " is out of range; expected " +
                                  integer_range(type),
                              ErrorCode::out_of_range);
    }
    store_integer(type, key, number);
    return true;
}

jsonplug_chars write_key(const jsonplug_type& key_type, const void* key, KeyBuffer& buffer) {
    const jsonplug_type& type = *descriptor_for(key_type, Use::write);
    switch (type.kind) {
    case JSONPLUG_KIND_INTEGER:
        return has(type, JSONPLUG_FEATURE_SIGNED) ? integer_key(load_signed(type, key), buffer)
                                                  : integer_key(load_unsigned(type, key), buffer);
    case JSONPLUG_KIND_PROXY:
        return converted_key(type.as.proxy, key, buffer);
    case JSONPLUG_KIND_NULLABLE:
        return write_key(*type.as.nullable.target, type.as.nullable.get(key), buffer);
    default:
        return type.as.text.view != nullptr ? type.as.text.view(key)
                                            : formatted_key(type.as.text, key, buffer);
    }
}

bool admits_text(const jsonplug_type* type, const char* text, std::size_t size) noexcept {
    try {
        KeyObject object(*type);
        if (read_key(*type, object.get(), {text, size})) {
            return true;
        }
        rethrow_held_exception();
        return false;
    } catch (...) {
        return false;
    }
}

} // namespace jsonplug::detail
