#pragma once

#include "documents.hpp"

#include <span>

// Compiles structs for a user's files, and loads them into the running tool.
namespace jsonplug::cli {

/// A call of a function template, which the compiled code makes with each file's type.
struct TypedCall {
    /// The header that declares the function.
    std::string_view header;
    std::string_view function;
    std::string_view arguments;
    /// Code that is not timed compiles faster without.
    bool optimises;
};

/// For each file, the address of what the call gave. These stay valid for good. Documents that
/// are not valid have no say in the types. Throws Error if the compiler is missing or fails.
std::vector<const void*> call_with_types_of(std::span<const KeptFile> files, const Config& config,
                                            const TypedCall& call);

} // namespace jsonplug::cli
