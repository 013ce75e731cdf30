#include "text/mistake.hpp"

#include <algorithm>

namespace jsonplug::detail {

Mistake too_deep(std::uint32_t max_depth) {
    return {ErrorCode::too_deep,
            "more than " + std::to_string(max_depth) +
                " arrays and objects are nested, which is the limit max_depth"};
}

std::string secret_reason(ErrorCode code, const std::string& expected) {
    std::string reason(code == ErrorCode::syntax ? "invalid syntax" : to_string(code));
    std::ranges::replace(reason, '_', ' ');
    return reason + (expected.empty() ? "" : ": expected " + expected) +
           "; the value is secret, so nothing is told of it";
}

Error too_large(std::size_t max_bytes) {
    return {ErrorCode::too_large, "the input is larger than " + std::to_string(max_bytes) +
                                      " bytes, which is the limit max_bytes"};
}

} // namespace jsonplug::detail
