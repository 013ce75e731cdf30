#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

// The contract's rules for a choice whose tag is a field beside it. `node` is that of either field.
namespace jsonplug::sdk::direct {

/// The place of a value, and how to read or write it.
struct Place {
    /// Null means stop.
    const Node* node = nullptr;
    void* object = nullptr;
};

/// Makes the tag's alternative the active one. If it is so already, it keeps its content.
inline bool select_by_sibling(const Node& node, void* choice, const Key& tag) noexcept {
    const Alternative* known = node.tags.find(tag);
    const Alternative* alternative = known != nullptr ? known : node.fallback;
    return alternative != nullptr &&
           jsonplug::detail::select_tagged(node.type->as.choice, choice, alternative->index,
                                           tag.text) != nullptr;
}

/// The active alternative, or null if the choice has none. `held` becomes its object.
inline const Alternative* active_alternative(const Node& node, const void* choice,
                                             void*& held) noexcept {
    std::size_t index = 0;
    held = const_cast<void*>(node.type->as.choice.active(choice, &index));
    return held != nullptr ? &node.alternatives[index] : nullptr;
}

/// Where the content of the active alternative is.
inline Place content_of(const Node& node, const void* choice) noexcept {
    void* held = nullptr;
    const Alternative* alternative = active_alternative(node, choice, held);
    if (alternative == nullptr) {
        return {};
    }
    if (alternative != node.fallback) {
        return {alternative->node, held};
    }
    using jsonplug::detail::FallbackPart;
    return {node.inner,
            part_of_fallback(*alternative->node->type, held, FallbackPart::content).object};
}

} // namespace jsonplug::sdk::direct
