#include "decoder.hpp"
#include "encoder.hpp"
#include "sequence.hpp"

#include <jsonplug/sdk/format.hpp>

namespace jsonplug::bson {
namespace {

struct Format {
    using Decoder = bson::Decoder;
    using Encoder = bson::Encoder;

    static constexpr std::array media_types{"application/bson"};
    static constexpr std::array extensions{"bson"};

    static constexpr auto find_end = find_end_of_document;

    static std::string library_version() { return bson_get_version(); }
};

} // namespace
} // namespace jsonplug::bson

JSONPLUG_EXPORT_FORMAT("bson", jsonplug::bson::Format);
