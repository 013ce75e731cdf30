#include "types/map_keys.hpp"

#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/exceptions.hpp"

#include <jsonplug/detail/guarded.hpp>

#include <charconv>

// Integers, enums, times, identifiers and converted types as the text of a map's key.
namespace jsonplug::detail {
namespace {

/// An object for the length of a scope. A small one needs no allocation.
class KeyObject {
public:
    explicit KeyObject(const Node& type) : type_(type) {
        if (type.size > sizeof room_ || type.alignment > alignof(std::max_align_t)) {
            large_ = make_object(type);
        } else if (Context context; !type.construct(room_, context)) {
            rethrow_failure(context);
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
    const Node& type_;
    alignas(std::max_align_t) std::byte room_[64];
    std::shared_ptr<void> large_;
};

bool read_key(const Node& type, void* key, std::string_view text, Context& context) {
    if (type.kind == Kind::text) {
        return type.text.assign(key, text.data(), text.size(), context);
    }
    if (type.kind == Kind::proxy) {
        KeyObject stand_in(*type.inner);
        return read_key(*type.inner, stand_in.get(), text, context) &&
               type.proxy.load(key, stand_in.get(), context, type);
    }
    if (!is_integer_text(text)) {
        throw ConversionError("expected an integer as the key, found " + in_quotes(text),
                              ErrorCode::type_mismatch);
    }
    const std::optional<Integer> number = classify_number(text).as_integer();
    if (!number || !is_in_range(type, *number)) {
        throw ConversionError("the key " + in_quotes(text) + " is out of range; expected " +
                                  integer_range(type),
                              ErrorCode::out_of_range);
    }
    store_bits(type.size, key, number->bits());
    return true;
}

Text write_key(const Node& declared, const void* key, KeyBuffer& buffer, Context& context) {
    const Node& type = for_writing(declared);
    char* const brief = buffer.brief.data();
    if (type.kind == Kind::integer) {
        return std::string_view(brief, format_integer(load_integer(type, key), brief));
    }
    if (type.kind == Kind::nullable) {
        return write_key(*type.inner, type.nullable.get(key), buffer, context);
    }
    if (type.kind == Kind::proxy) {
        KeyObject stand_in(*type.inner);
        const Text text = type.proxy.store(key, stand_in.get(), context, type)
                              ? write_key(*type.inner, stand_in.get(), buffer, context)
                              : Text();
        // The text may lie in the stand-in.
        return !text.exists() || text.data == brief
                   ? text
                   : Text(buffer.longer.assign(text.data, text.size));
    }
    if (type.text.view != nullptr) {
        return type.text.view(key);
    }
    const std::size_t size = type.text.format(key, brief, buffer.brief.size());
    return size <= buffer.brief.size() ? Text(brief, size) : Text();
}

} // namespace

bool read_key(const TypeInfo& type, void* key, std::string_view text, Context& context) {
    return read_key(*type.node.load(std::memory_order_acquire), key, text, context);
}

Text write_key(const TypeInfo& type, const void* key, KeyBuffer& buffer, Context& context) {
    return write_key(*type.node.load(std::memory_order_acquire), key, buffer, context);
}

bool admits_text(const Node& type, std::string_view text) {
    if (!type.is_selective && type.kind != Kind::integer) {
        return type.inner == nullptr || admits_text(*type.inner, text);
    }
    Context context;
    KeyObject object(type);
    const bool is_taken =
        guarded(context, [&] { return read_key(type, object.get(), text, context); });
    if (!drop_refusal(context)) {
        rethrow_failure(context);
    }
    return is_taken;
}

std::string integer_range(const Node& integer) {
    return "an integer from " + std::to_string(lowest(integer)) + " to " +
           std::to_string(highest(integer));
}

} // namespace jsonplug::detail
