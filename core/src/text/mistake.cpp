#include "text/mistake.hpp"

namespace jsonplug::detail {

Mistake too_deep(std::uint32_t max_depth) {
    return {ErrorCode::too_deep,
            "more than " + std::to_string(max_depth) +
                " arrays and objects are nested, which is the limit max_depth"};
}

Error too_large(std::size_t max_bytes) {
    return {ErrorCode::too_large, "the input is larger than " + std::to_string(max_bytes) +
                                      " bytes, which is the limit max_bytes"};
}

} // namespace jsonplug::detail
