#pragma once

#include "platform.hpp"
#include "verdict.hpp"

#include <jsonplug/abi/format.h>
#include <jsonplug/config.hpp>
#include <jsonplug/result.hpp>
#include <jsonplug/type.hpp>

#include <optional>

namespace jsonplug::conformance {

/// A format's plugin, used through core. Nothing else knows the format, so each check takes JSON
/// text, has the plugin encode it, and judges what the plugin then makes of those bytes.
class FormatSubject {
public:
    /// `config` has the plugin among its formats. A process may have only one subject.
    FormatSubject(const jsonplug_plugin& plugin, Config config);

    Verdict check_round_trip(std::string_view text);
    /// Bytes, times, UUIDs, floats and integer keys.
    Verdict check_forms(std::string_view text);
    Verdict check_depth(std::string_view text);
    /// No cut document is one, nor is any with more bytes after it. A text may be either, but an
    /// error must then have its place in it.
    Verdict check_ends(std::string_view text);
    /// Whatever a changed byte leads to, `direct` and the events must agree on it.
    Verdict check_damage(std::string_view text);
    Verdict check_output(std::string_view text);
    Verdict check_threads(std::string_view text);
    /// Values, error codes and paths must be those of JSON.
    Verdict check_typed(std::string_view text);
    Verdict check_direct_is_used(std::string_view text);

    /// The inputs of `check_forms`.
    static std::vector<std::string> form_documents();

private:
    using Serializer = std::shared_ptr<const JsonObjectSerializer>;

    /// The text's value inside an object, unless it is one: a format may have no other root.
    std::optional<std::string> as_object(std::string_view text) const;
    /// That object in the format, unless the text is no JSON or the plugin refuses it.
    std::optional<std::string> encoded(std::string_view text) const;
    /// What reading gives, as JSON or as an error's code and path.
    std::string outcome(const JsonObjectSerializer& reader, std::string_view bytes, Type type,
                        GuardedInput::Side side = GuardedInput::Side::end);
    Verdict compare_with_json(std::string_view json, std::string_view bytes, Type type);
    Verdict check_writing(std::string_view json, Type type, Fault fault);

    Verdict check_ends_of_text(const std::string& text);

    bool is_text_;
    Serializer json_;
    Serializer format_;
    Serializer shallow_json_;
    Serializer shallow_format_;
    Serializer events_only_;
    GuardedInput input_;
};

} // namespace jsonplug::conformance
