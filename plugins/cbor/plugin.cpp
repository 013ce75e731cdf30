#include "decoder.hpp"
#include "encoder.hpp"
#include "sequence.hpp"

#include <jsonplug/sdk/format.hpp>

namespace jsonplug::cbor {
namespace {

struct Format {
    using Decoder = cbor::Decoder;
    using Encoder = cbor::Encoder;

    static constexpr std::array media_types{"application/cbor"};
    static constexpr std::array extensions{"cbor"};

    static constexpr auto find_end = find_end_of_document;

    static std::string library_version() { return JSONPLUG_CBOR_VERSION; }
};

} // namespace
} // namespace jsonplug::cbor

JSONPLUG_EXPORT_FORMAT("cbor", jsonplug::cbor::Format);
