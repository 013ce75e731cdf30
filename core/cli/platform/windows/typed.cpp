#include "typed.hpp"

namespace jsonplug::cli {

std::vector<const void*> call_with_types_of(std::span<const KeptFile> /*files*/,
                                            const Config& /*config*/, const TypedCall& /*call*/) {
    throw Error(ErrorCode::config,
                "--as typed is not available on Windows; use --as value or --as document");
}

} // namespace jsonplug::cli
