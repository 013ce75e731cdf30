#include "binding/walker.hpp"
#include "json/raw_json.hpp"
#include "json/text_writer.hpp"

// The walker's two outputs for JSON: a backend's writer, and core's own.
namespace jsonplug::detail {
namespace {

struct EventOutput : EventSink, RawJsonChecks {
    static constexpr bool checks_utf8 = false;
    static constexpr bool has_forms = false;
};

/// Core's writer checks UTF-8 while it copies; for any other, that is a pass of its own.
struct TextOutput : RawJsonChecks {
    static constexpr bool checks_utf8 = true;
    static constexpr bool has_forms = false;

    bool null() const { return writer->null(); }
    bool boolean(bool value) const { return writer->boolean(value); }
    bool int64(std::int64_t value) const { return writer->int64(value); }
    bool uint64(std::uint64_t value) const { return writer->uint64(value); }
    bool real(double value) const { return writer->real(value); }
    bool string(std::string_view text) const { return writer->string(text); }
    bool base64(std::string_view bytes) const { return writer->base64(bytes); }
    bool key(std::string_view text) const { return writer->key(text); }
    bool raw(std::string_view json) const { return writer->raw(json); }
    bool begin_array() const { return writer->begin_array(); }
    bool end_array() const { return writer->end_array(); }
    bool begin_object() const { return writer->begin_object(); }
    bool end_object() const { return writer->end_object(); }

    TextWriter* writer;
};

} // namespace

WalkResult walk(const jsonplug_type& type, const void* object, const EventSink& sink,
                std::uint32_t max_depth, WalkerScratch& scratch) {
    EventOutput output{sink, RawJsonChecks(scratch.text)};
    return Walker(output, max_depth, scratch).run(type, object);
}

WalkResult walk(const jsonplug_type& type, const void* object, TextWriter& sink,
                std::uint32_t max_depth, WalkerScratch& scratch) {
    TextOutput output{RawJsonChecks(scratch.text), &sink};
    return Walker(output, max_depth, scratch).run(type, object);
}

} // namespace jsonplug::detail
