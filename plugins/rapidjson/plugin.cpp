#include "padded_stream.hpp"
#include "scalars.hpp"

#include <jsonplug/sdk.hpp>

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>
#include <string>

namespace jsonplug::rapidjson_plugin {
namespace {

using rapidjson::SizeType;
constexpr std::size_t largest_size = std::numeric_limits<SizeType>::max();

/// Passes RapidJSON's events on, and checks their text unless the encoding has done so.
template <class Encoding>
class Handler : public rapidjson::BaseReaderHandler<Encoding, Handler<Encoding>> {
public:
    explicit Handler(const EventSink& sink) noexcept : sink_(sink) {}

    bool Null() const { return sink_.null(); }
    bool Bool(bool value) const { return sink_.boolean(value); }
    bool RawNumber(const char* text, SizeType size, bool) const {
        return sink_.number({text, size});
    }
    bool String(const char* text, SizeType size, bool) const {
        return is_valid(text, size) && sink_.string({text, size});
    }
    bool Key(const char* text, SizeType size, bool) const {
        return is_valid(text, size) && sink_.key({text, size});
    }
    bool StartObject() const { return sink_.begin_object(); }
    bool EndObject(SizeType) const { return sink_.end_object(); }
    bool StartArray() const { return sink_.begin_array(); }
    bool EndArray(SizeType) const { return sink_.end_array(); }

private:
    static bool is_valid(const char* text, SizeType size) noexcept {
        return std::is_same_v<Encoding, StrictUtf8> || jsonplug_is_utf8(text, size);
    }

    EventSink sink_;
};

/// RapidJSON never checks for a null pointer.
struct ThrowingAllocator {
    static void* Realloc(void* old, std::size_t old_size, std::size_t size) {
        void* memory = ::operator new(size);
        if (old != nullptr) {
            std::memcpy(memory, old, std::min(old_size, size));
            Free(old);
        }
        return memory;
    }
    static void Free(void* memory) noexcept { ::operator delete(memory); }
};

// RapidJSON's own buffer and one copy at the end are faster than a check for room at each byte.
using Buffer = rapidjson::GenericStringBuffer<rapidjson::UTF8<>, ThrowingAllocator>;
using Writer = rapidjson::Writer<Buffer, rapidjson::UTF8<>, rapidjson::UTF8<>, ThrowingAllocator>;

struct Receiver {
    bool null() { return writer.Null(); }
    bool boolean(bool value) { return writer.Bool(value); }
    bool int64(std::int64_t value) { return writer.Int64(value); }
    bool uint64(std::uint64_t value) { return writer.Uint64(value); }
    bool real(double value) { return writer.Double(value); }
    bool begin_array() { return writer.StartArray(); }
    bool end_array() { return writer.EndArray(); }
    bool begin_object() { return writer.StartObject(); }
    bool end_object() { return writer.EndObject(); }
    bool key(std::string_view text) { return string(text); }

    bool string(std::string_view text) {
        // The writer reckons six bytes for each, in 32 bits.
        too_long = text.size() >= largest_size / 6;
        const char* data = text.empty() ? "" : text.data();
        return !too_long && writer.String(data, static_cast<SizeType>(text.size()));
    }

    bool raw(std::string_view text) {
        return writer.RawValue(text.data(), text.size(), rapidjson::kNullType);
    }

    Writer& writer;
    bool too_long = false;
};

class Plugin {
public:
    static std::string library_version() { return RAPIDJSON_VERSION_STRING; }

    Outcome parse(std::string_view text, const sdk::Reading& reading) {
        if (text.size() > largest_size) {
            return Outcome::declined;
        }
        // Parsing a copy in place is faster, but not worth twice the memory of a large document.
        if (text.size() > JSONPLUG_RETAINED_BYTES) {
            rapidjson::MemoryStream stream(text.data(), text.size());
            return parse_from<rapidjson::UTF8<>, rapidjson::kParseNoFlags>(stream, text.size(),
                                                                           reading);
        }
        PaddedStream stream(input_.assign(text));
        return parse_from < StrictUtf8,
               rapidjson::kParseInsituFlag |
                   rapidjson::kParseValidateEncodingFlag > (stream, text.size(), reading);
    }

    Outcome write(const sdk::Writing& writing) {
        output_.Clear();
        writer_.Reset(output_);
        Receiver receiver{writer_};
        const bool finished =
            writing.emit(receiver) && writing.append({output_.GetString(), output_.GetSize()});
        if (output_.stack_.GetCapacity() > JSONPLUG_RETAINED_BYTES) {
            output_ = Buffer();
        }
        return receiver.too_long ? Outcome::declined : sdk::done_if(finished);
    }

    static const jsonplug_direct& direct() {
        return PlanWriter::table<Plugin, &Plugin::plan_writer_>();
    }

private:
    using PlanWriter = sdk::direct::LibraryWriter<Scalars>;

    // Numbers go on as text: the default conversion misrounds, and the precise one of 1.1.0
    // crashes. The recursion has no limit of its own, and ends when the sink says stop.
    template <class Encoding, unsigned Flags, class Stream>
    static Outcome parse_from(Stream& stream, std::size_t size, const EventSink& sink) {
        Handler<Encoding> handler(sink);
        ThrowingAllocator allocator; // Given, or the reader might allocate one.
        rapidjson::GenericReader<Encoding, Encoding, ThrowingAllocator> reader(&allocator);
        constexpr unsigned flags = Flags | rapidjson::kParseNumbersAsStringsFlag;
        const rapidjson::ParseResult result = reader.template Parse<flags>(stream, handler);
        if (result.Code() == rapidjson::kParseErrorNumberTooBig) {
            return Outcome::declined;
        }
        // The reader takes a NUL byte for the end of the input.
        return sdk::done_if(!result.IsError() && stream.Tell() == size);
    }

    sdk::PaddedCopy<PaddedStream::padding> input_;
    Buffer output_;
    Writer writer_;
    PlanWriter plan_writer_;
};

} // namespace
} // namespace jsonplug::rapidjson_plugin

JSONPLUG_EXPORT_PLUGIN("rapidjson", jsonplug::rapidjson_plugin::Plugin);
