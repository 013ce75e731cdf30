#include "decoder.hpp"
#include "encoder.hpp"
#include "sequence.hpp"

#include <jsonplug/sdk/format.hpp>

namespace jsonplug::msgpack_plugin {
namespace {

struct Format {
    using Decoder = msgpack_plugin::Decoder;
    using Encoder = msgpack_plugin::Encoder;

    static constexpr std::array media_types{"application/vnd.msgpack", "application/msgpack",
                                            "application/x-msgpack"};
    static constexpr std::array extensions{"msgpack", "mpk"};

    static constexpr auto find_end = find_end_of_document;

    static std::string library_version() { return JSONPLUG_MSGPACK_VERSION; }
};

} // namespace
} // namespace jsonplug::msgpack_plugin

JSONPLUG_EXPORT_FORMAT("msgpack", jsonplug::msgpack_plugin::Format);
