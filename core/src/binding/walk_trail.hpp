#pragma once

#include "binding/walk.hpp"
#include "text/fault.hpp"

#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// Why and where a walk failed. The path is gathered on the way out of the failure, so that
/// success pays nothing for it. Each function answers false.
class WalkTrail {
public:
    [[gnu::cold]] bool failed_at(std::string_view key);
    [[gnu::cold]] bool failed_at(std::size_t index);

    [[gnu::cold]] bool refuse(Fault fault);
    [[gnu::cold]] bool refuse_depth(std::uint32_t max_depth);
    [[gnu::cold]] bool refuse_real(double real);
    [[gnu::cold]] bool refuse_number(const jsonplug_type& type, const void* object);
    [[gnu::cold]] bool refuse_length(const jsonplug_type& type, std::size_t count);
    [[gnu::cold]] bool refuse_textless(const jsonplug_type& type);
    [[gnu::cold]] bool refuse_valueless();
    [[gnu::cold]] bool refuse_known_key();
    [[gnu::cold]] bool refuse_known_tag(std::string_view tag);
    [[gnu::cold]] bool refuse_untagged_body(std::string_view tag);
    [[gnu::cold]] bool refuse_digits(std::string_view digits);
    /// True for UTF-8.
    bool check_utf8(std::string_view text);

    /// What a descriptor function holds comes first: a refusal is worded, and the rest is thrown.
    WalkResult result();

private:
    std::optional<Fault> fault_;
    std::vector<std::string> steps_;
};

} // namespace jsonplug::detail
