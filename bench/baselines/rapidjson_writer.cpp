// Without RAPIDJSON_SSE2, with which version 1.1.0 leaves some control characters unescaped.
#include "baselines/registration.hpp"
#include "baselines/writing.hpp"

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace jsonplug::bench {
namespace {

template <class Writer> class EventPrinter {
public:
    template <class T> std::string_view write(const T& object) {
        buffer_.Clear();
        writer_.Reset(buffer_);
        Writing<EventPrinter>{*this}.write(object);
        return {buffer_.GetString(), buffer_.GetSize()};
    }

    void boolean(bool value) { writer_.Bool(value); }
    void int64(std::int64_t value) { writer_.Int64(value); }
    void uint64(std::uint64_t value) { writer_.Uint64(value); }
    void real(double value) { writer_.Double(value); }
    void text(std::string_view value) {
        writer_.String(value.data(), static_cast<rapidjson::SizeType>(value.size()));
    }
    void key(std::string_view value) { text(value); }
    void begin_array() { writer_.StartArray(); }
    void end_array(std::size_t) { writer_.EndArray(); }
    void begin_object() { writer_.StartObject(); }
    void end_object(std::size_t) { writer_.EndObject(); }

private:
    rapidjson::StringBuffer buffer_;
    Writer writer_{buffer_};
};

/// With two spaces, as jsonplug has.
struct IndentingWriter : rapidjson::PrettyWriter<rapidjson::StringBuffer> {
    explicit IndentingWriter(rapidjson::StringBuffer& buffer) : PrettyWriter(buffer) {
        SetIndent(' ', 2);
    }
};

} // namespace

void add_rapidjson_writer(Baselines& baselines) {
    add_writer<EventPrinter<rapidjson::Writer<rapidjson::StringBuffer>>>(
        baselines,
        {.name = "RapidJSON Writer", .library = "rapidjson", .caveat = "no UTF-8 check"});
    baselines.pretty.push_back(with_writer<EventPrinter<IndentingWriter>, std::vector<Record>>(
        {.name = "RapidJSON PrettyWriter", .library = "rapidjson", .caveat = "no UTF-8 check"}));
}

} // namespace jsonplug::bench
