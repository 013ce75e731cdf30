#include "core/in_formats.hpp"

#include "core/everywhere.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/codec/item.hpp>

#include <cmath>
#include <deque>

namespace jsonplug::test {
namespace {

using codec::Item;

/// JSON text as items, with its repeated keys. It stops at a number whose digits say
/// more than a double, since a binary format has no digits.
class Transcriber {
public:
    bool null() { return add(Item::null()); }
    bool boolean(bool value) { return add(Item::boolean(value)); }
    static bool int64(std::int64_t /*value*/) { return false; }
    static bool uint64(std::uint64_t /*value*/) { return false; }
    static bool real(double /*value*/) { return false; }
    bool string(std::string_view text) { return add(Item::string(texts_.emplace_back(text))); }
    bool key(std::string_view text) { return string(text) && (items.back().flags = 1) != 0; }
    bool begin_array() { return add(Item::array(0)); }
    bool begin_object() { return add(Item::object(0)); }
    bool end_array() { return add(Item::end()); }
    bool end_object() { return add(Item::with_text(JSONPLUG_ITEM_END, "}")); }

    bool number(std::string_view text) {
        const Result<Value> value = builtin().try_deserialize<Value>(text);
        if (value && !value->is_integer()) {
            const std::string_view digits = text.substr(0, text.find_first_of("eE"));
            return std::holds_alternative<double>(value->storage()) &&
                   (digits.size() < 16 || builtin().serialize(*value) == text) &&
                   (std::abs(value->as<double>()) < 0x1p53 ||
                    std::abs(value->as<double>()) > 0x1p64) &&
                   add(Item::double_real(value->as<double>()));
        }
        if (!value || text == "-0") {
            return false;
        }
        const std::string_view digits = texts_.emplace_back(builtin().serialize(*value));
        return add(std::holds_alternative<BigInteger>(value->storage())
                       ? Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, digits)
                       : Item::integer_of(digits));
    }

    /// A key is a text with a flag, and the end of an object has a text.
    std::vector<Item> items;

private:
    bool add(const Item& item) {
        items.push_back(item);
        return true;
    }

    std::deque<std::string> texts_;
};

/// Nothing if the format cannot hold them. The buffer is large enough from the start.
std::optional<std::string> encode(const jsonplug_plugin& plugin, std::span<const Item> items) {
    struct Writing : jsonplug_writing {
        std::span<const Item> items;
    };
    const auto emit_all = [](const jsonplug_writing* self, const jsonplug_sink* target,
                             const jsonplug_more_events* more) {
        const EventSink sink(*target);
        return std::ranges::all_of(static_cast<const Writing*>(self)->items, [&](const Item& item) {
            switch (item.kind) {
            case JSONPLUG_ITEM_BEGIN_ARRAY:
                return sink.begin_array();
            case JSONPLUG_ITEM_BEGIN_OBJECT:
                return sink.begin_object();
            case JSONPLUG_ITEM_END:
                return item.text.size != 0 ? sink.end_object() : sink.end_array();
            case JSONPLUG_ITEM_TEXT:
                return item.flags != 0 ? sink.key(item.view()) : sink.string(item.view());
            default:
                return more->item(target->context, &item) != JSONPLUG_STOP;
            }
        });
    };
    std::size_t size = 1024;
    std::size_t depth = 0;
    for (const Item& item : items) {
        size += 32 + 6 * item.text.size + 8 * depth;
        depth += item.begins_container() ? 1 : 0;
        depth -= item.kind == JSONPLUG_ITEM_END ? 1 : 0;
    }
    std::string bytes(size, '\0');
    jsonplug_output output{bytes.data(), bytes.data() + size,
                           [](jsonplug_output*, std::size_t) { return false; }};
    jsonplug_message message{};
    std::uint32_t refusal = 0;
    const Writing writing{{sizeof(jsonplug_writing), Limits::highest_max_depth, nullptr, &output,
                           &message, emit_all, &refusal},
                          items};
    void* state = nullptr;
    plugin.open(nullptr, 0, &state, &message);
    const jsonplug_status status = plugin.write(state, &writing);
    plugin.close(state);
    if (status != JSONPLUG_OK) {
        REQUIRE(refusal != 0);
        return std::nullopt;
    }
    return bytes.erase(static_cast<std::size_t>(output.cursor - bytes.data()));
}

struct Format {
    const jsonplug_plugin* plugin;
    Serializer serializer;
};

/// With the depth limit of `json`.
const std::vector<Format>& formats_like(const JsonObjectSerializer& json) {
    static std::map<std::uint32_t, std::vector<Format>> by_depth;
    const auto [formats, is_new] = by_depth.try_emplace(json.limits().max_depth);
    for (const FormatInfo& info : is_new ? list_formats({}) : std::vector<FormatInfo>()) {
        if (!info.file.empty()) {
            formats->second.push_back(
                {&open_plugin(info.file), load_format(info.name, {.limits = {formats->first}})});
        }
    }
    return formats->second;
}

std::string summary_without_line(const Error& error) {
    return std::string(to_string(error.code)) + " at " + error.path;
}

/// Raw JSON is spelt anew, so the text passes through a Value.
std::string result_text(Type type, const Result<std::shared_ptr<void>>& result,
                        bool sorts = false) {
    if (!result) {
        return summary_without_line(result.error());
    }
    const Result<std::string> text = builtin().try_serialize(type, result->get());
    return text ? builtin().serialize(
                      builtin().deserialize<Value>(*text, {.allow_repeated_keys = true}),
                      {.sort_keys = sorts})
                : "cannot be written";
}

/// What MessagePack, BSON or TOML cannot hold.
bool is_fair(const Error& error, const std::string& format, std::string_view json) {
    if (format == "toml" && error.reason.find("TOML") != std::string::npos) {
        return true;
    }
    if (error.code == ErrorCode::out_of_range) {
        return error.reason.starts_with("MessagePack") || error.reason.starts_with("BSON") ||
               error.reason.find("raw JSON") != std::string::npos ||
               (format == "msgpack" && error.reason.find("fits a double") != std::string::npos);
    }
    return format == "bson" && (error.reason.starts_with("BSON") || !json.starts_with('{'));
}

/// A string takes YAML's plain numbers and booleans. TOML moves tables to the end, and its parser
/// refuses any repeated key.
bool may_differ(const JsonObjectSerializer& json, const JsonObjectSerializer& format,
                std::string_view text, std::string_view bytes,
                const Result<std::shared_ptr<void>>& expected) {
    if (format.name() == "toml") {
        const Result<Value> moved = format.try_deserialize<Value>(bytes);
        const Result<Value> given = json.try_deserialize<Value>(text);
        return !moved || !given || moved->dump() != given->dump();
    }
    if (format.name() != "yaml" || expected) {
        return false;
    }
    // The error of a variant may be that of another alternative.
    const Error& error = expected.error();
    return error.reason.find("that is as") != std::string::npos ||
           text.substr(error.offset).find_first_of("-0123456789tf") == 0;
}

} // namespace

void read_in_formats(const JsonObjectSerializer& json, Type type, std::string_view text,
                     const ReadOptions& options, const Result<std::shared_ptr<void>>& expected) {
    Transcriber transcriber;
    if (text.size() > json.limits().max_bytes ||
        !reference_parse(text, EventSink(sink_of(transcriber)), {Limits::highest_max_depth})) {
        return;
    }
    for (const auto& [plugin, format] : formats_like(json)) {
        if (const std::optional<std::string> bytes = encode(*plugin, transcriber.items)) {
            INFO(format->name() << " reading " << text.substr(0, 400));
            const auto found = format->try_deserialize(*bytes, type, options | json.read_options());
            if (!may_differ(json, *format, text, *bytes, expected)) {
                REQUIRE(result_text(type, found) == result_text(type, expected));
            }
        }
    }
}

void write_in_formats(const JsonObjectSerializer& json, Type type, const void* object,
                      const Result<std::string>& expected) {
    for (const auto& [plugin, format] : formats_like(json)) {
        INFO(format->name() << " writing " << (expected ? expected->substr(0, 400) : ""));
        const Result<std::string> bytes = format->try_serialize(type, object);
        if (!expected && expected.error().code == ErrorCode::not_finite && bytes) {
            // A format keeps what JSON has no number for.
            constexpr WriteOptions spelt{.sort_keys = true, .non_finite = NonFinite::literal};
            REQUIRE(builtin().serialize(format->deserialize<Value>(*bytes), spelt) ==
                    builtin().serialize(type, object, spelt));
        } else if (!expected) {
            REQUIRE_FALSE(bytes.has_value());
            // What the format cannot hold may come first.
            if (bytes.error().reason.find("BSON") == std::string::npos &&
                bytes.error().reason.find("TOML") == std::string::npos) {
                REQUIRE(summary_without_line(bytes.error()) ==
                        summary_without_line(expected.error()));
            }
        } else if (bytes) {
            const bool sorts = format->name() == "toml";
            REQUIRE(result_text(type, format->try_deserialize(*bytes, type), sorts) ==
                    result_text(type, json.try_deserialize(*expected, type), sorts));
        } else {
            INFO(bytes.error().message());
            REQUIRE(is_fair(bytes.error(), format->name(), *expected));
        }
    }
}

} // namespace jsonplug::test
