#pragma once

#include "text/fault.hpp"

#include <jsonplug/abi/type.h>

#include <optional>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// What the walker asks of its output about the text in a RawJson.
class RawJsonChecks {
public:
    explicit RawJsonChecks(std::string& scratch) noexcept : scratch_(&scratch) {}

    /// `room` is the number of arrays and objects that may still be opened.
    std::optional<Fault> check_raw(std::string_view json, std::uint32_t room) const;
    /// Whether it is an object with this inner tag.
    static bool raw_has_tag(std::string_view json, const jsonplug_type& choice,
                            std::string_view tag);

private:
    std::string* scratch_;
};

} // namespace jsonplug::detail
