#pragma once

#include "binding/binder.hpp"
#include "binding/walk.hpp"
#include "dynamic/tape_look_ahead.hpp"
#include "engine/thread_cache.hpp"
#include "formats/encoding.hpp"
#include "json/text_look_ahead.hpp"

#include <string>

namespace jsonplug::detail {

/// What one call of core needs, kept for the thread's next call.
struct Workspace {
    Binder binder;
    TextLookAhead text_look_ahead;
    TapeLookAhead tape_look_ahead;
    WalkerScratch walker;
    OwnedTape tape;
    TapeBuilder tape_builder;
    std::vector<TapeItems::Level> item_levels;
    std::string unescaped;
    /// A buffered stream, or text on its way to a new string.
    std::string text;
    /// A copy of the input with blanks for its comments.
    std::string blanked;
};

struct WorkspaceLease : Lease<Workspace> {
    WorkspaceLease() : Lease(0) {}
};

} // namespace jsonplug::detail
