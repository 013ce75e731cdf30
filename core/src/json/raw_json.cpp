#include "json/raw_json.hpp"

#include "json/reference_parser.hpp"
#include "json/text_look_ahead.hpp"

namespace jsonplug::detail {
namespace {

struct IgnoreEvents {
    static bool null() { return true; }
    static bool boolean(bool /*value*/) { return true; }
    static bool number(std::string_view /*text*/) { return true; }
    static bool string(std::string_view /*text*/) { return true; }
    static bool key(std::string_view /*text*/) { return true; }
    static bool begin_array() { return true; }
    static bool end_array() { return true; }
    static bool begin_object() { return true; }
    static bool end_object() { return true; }
};

} // namespace

std::optional<Fault> RawJsonChecks::check_raw(std::string_view json, std::uint32_t room) const {
    ReferenceParser parser(json, room, *scratch_);
    if (IgnoreEvents ignore; parser.parse(ignore) == ReferenceParser::End::complete) {
        return std::nullopt;
    }
    const Fault& fault = parser.fault();
    return Fault{fault.code, "the raw JSON is invalid at offset " + std::to_string(fault.offset) +
                                 ": " + fault.reason};
}

bool RawJsonChecks::raw_has_tag(std::string_view json, const jsonplug_type& choice,
                                std::string_view tag) {
    TextLookAhead body;
    body.reset(json);
    Digits digits;
    return tag_text(choice, body.tag_inside({view(choice.as.choice.tag_key)}), digits) == tag;
}

} // namespace jsonplug::detail
