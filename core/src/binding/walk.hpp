#pragma once

#include "types/scratch_objects.hpp"

#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/error.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace jsonplug::detail {

class TapeBuilder;
class TextWriter;

/// What the walker keeps between documents.
struct WalkerScratch {
    ScratchObjects objects;
    std::string text;
};

struct WalkResult {
    bool complete;
    /// Unset where the sink stopped the walk.
    std::optional<Error> error;
};

/// What a tape gets for bytes, times, UUIDs, `float`, wide integers and integer keys.
enum class Forms : std::uint8_t { as_json, kept };

// These send an object's events by every rule of writing, so a sink gets only what JSON can hold.
// They throw what allocators and converters throw.
WalkResult walk(const jsonplug_type& type, const void* object, const EventSink& sink,
                std::uint32_t max_depth, WalkerScratch& scratch);
WalkResult walk(const jsonplug_type& type, const void* object, TextWriter& sink,
                std::uint32_t max_depth, WalkerScratch& scratch);
/// The builder has been started. It never stops the walk without an error.
WalkResult walk(const jsonplug_type& type, const void* object, TapeBuilder& sink, Forms forms,
                std::uint32_t max_depth, WalkerScratch& scratch);

} // namespace jsonplug::detail
