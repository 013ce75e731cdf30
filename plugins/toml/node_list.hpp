#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

// The parser of toml++ keeps the tables that it has made in vectors, and searches and erases there.
// That takes quadratic time on a file with many tables. This puts an index behind those calls. It
// has only what the parser uses, so a version that needs more fails to compile.
namespace jsonplug_tomlplusplus {
inline namespace v3 {

class array;
class table;

namespace impl {

template <class Node> class NodeList {
public:
    bool empty() const noexcept { return nodes_.empty(); }
    const void* const* data() const noexcept { return nodes_.data(); }

    void push_back(const Node* node) {
        places_[node] = nodes_.size();
        nodes_.push_back(node);
    }
    void pop_back() noexcept { erase(static_cast<std::ptrdiff_t>(nodes_.size()) - 1); }

    /// The parser calls `erase(cbegin() + (found - data()))`. The last node fills the gap.
    static std::ptrdiff_t cbegin() noexcept { return 0; }
    void erase(std::ptrdiff_t index) noexcept {
        const void*& node = nodes_[static_cast<std::size_t>(index)];
        places_.find(nodes_.back())->second = static_cast<std::size_t>(index);
        places_.erase(node);
        node = nodes_.back();
        nodes_.pop_back();
    }

    /// The parser calls `find(begin(), end(), node)`.
    const NodeList* begin() const noexcept { return this; }
    static std::nullptr_t end() noexcept { return nullptr; }
    const void* const* find(const Node* node) const noexcept {
        const auto place = places_.find(node);
        return place != places_.end() ? data() + place->second : nullptr;
    }

private:
    std::vector<const void*> nodes_;
    std::unordered_map<const void*, std::size_t> places_;
};

template <class Node>
const void* const* find(const NodeList<Node>* list, std::nullptr_t /*end*/,
                        const Node* node) noexcept {
    return list->find(node);
}

} // namespace impl
} // namespace v3
} // namespace jsonplug_tomlplusplus

// These types are the plugin's own, since it gives the library another namespace.
template <>
class std::vector<jsonplug_tomlplusplus::table*>
    : public jsonplug_tomlplusplus::impl::NodeList<jsonplug_tomlplusplus::table> {};
template <>
class std::vector<jsonplug_tomlplusplus::array*>
    : public jsonplug_tomlplusplus::impl::NodeList<jsonplug_tomlplusplus::array> {};
