#include "types/map_keys.hpp"

#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/exceptions.hpp"
#include "types/scoped_object.hpp"

#include <jsonplug/detail/guarded.hpp>

#include <charconv>

// Integers, enums, times, identifiers and converted types as the text of a map's key.
namespace jsonplug::detail {
namespace {

bool read_key(const Node& type, void* key, std::string_view text, Context& context) {
    if (type.kind == Kind::text) {
        return type.text.assign(key, text.data(), text.size(), context);
    }
    if (type.kind == Kind::proxy) {
        ScopedObject stand_in(*type.inner);
        return read_key(*type.inner, stand_in.get(), text, context) &&
               type.proxy.load(key, stand_in.get(), context, type);
    }
    if (!is_integer_text(text)) {
        throw ConversionError("expected an integer as the key, found " + in_quotes(text),
                              ErrorCode::type_mismatch);
    }
    if (is_long_integer(type)) {
        return type.text.assign(key, text.data(), text.size(), context);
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
        ScopedObject stand_in(*type.inner);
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
    if (size <= buffer.brief.size() || size == SIZE_MAX) {
        return size != SIZE_MAX ? Text(brief, size) : Text();
    }
    buffer.longer.resize(size);
    return {buffer.longer.data(), type.text.format(key, buffer.longer.data(), size)};
}

} // namespace

bool read_key(const TypeInfo& type, void* key, std::string_view text, Context& context) {
    const Node& node = *type.node.load(std::memory_order_acquire);
    return guarded(context, [&] { return read_key(node, key, text, context); });
}

Text write_key(const TypeInfo& type, const void* key, KeyBuffer& buffer, Context& context) {
    // The planner may ask whether a map is empty before the key's node is there.
    const Node* const node = type.node.load(std::memory_order_acquire);
    return guarded(
        context, [&] { return node != nullptr ? write_key(*node, key, buffer, context) : Text(); });
}

bool admits_text(const Node& type, std::string_view text) {
    if (!type.is_selective && type.kind != Kind::integer && !is_long_integer(type)) {
        return type.inner == nullptr || admits_text(*type.inner, text);
    }
    Context context;
    ScopedObject object(type);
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
