#include "types/planner.hpp"

#include "platform/keep_loaded.hpp"
#include "types/registry.hpp"

#include <mutex>

namespace jsonplug::detail {

const Node* Planner::node_for(TypeInfo& type) {
    if (const Node* known = type.node.load(std::memory_order_acquire);
        known != nullptr && !by_type_.contains(&type)) {
        return known;
    }
    TypePlan*& node = by_type_[&type];
    if (node == nullptr) {
        node = &add();
        types_.push_back(&type);
    }
    return node;
}

TypePlan& Planner::add(const TypePlan& original) {
    return *nodes.emplace_back(&keep(original));
}

Text Planner::keep_name(const Rule& rule) {
    std::string name;
    spell(rule, [&](char c) { name += c; });
    return std::string_view(keep(std::move(name)));
}

void Planner::complete() {
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to its own range.
    for (std::size_t next = 0; next < types_.size(); ++next) {
        TypeBuilder builder(*this, *by_type_[types_[next]]);
        types_[next]->describe(builder);
    }
    // A step does not go on to the nodes that it adds.
    const auto for_each_node = [this](auto step) {
        for (TypePlan* node : std::vector(nodes)) {
            step(*node);
        }
    };
    for_each_node(derive_reuse_flags);
    for_each_node([this](TypePlan& node) { apply_units(*this, node); });
    for_each_node([this](TypePlan& node) { apply_bounds(*this, node); });
    for_each_node(choose_omissions);
    for_each_node([this](TypePlan& node) { add_tags(*this, node); });
    for_each_node([this](TypePlan& node) { add_groups(*this, node); });
    settle_directions(*this);
    for_each_node(find_shadowed);
    for_each_node(choose_operations);
    for_each_node([this](TypePlan& node) { index_parts(*this, node); });
    for_each_node([this](TypePlan& node) { find_shapes(*this, node); });
    for_each_node([this](TypePlan& node) { make_steps(*this, node); });
}

bool Planner::publish() {
    static std::mutex publishing;
    // Never destroyed, for static objects may still read and write while the process ends.
    static auto& published = *new std::vector<std::vector<std::shared_ptr<void>>>;
    const std::lock_guard lock(publishing);
    if (std::ranges::any_of(types_,
                            [](const TypeInfo* type) { return type->node.load() != nullptr; })) {
        return false;
    }
    published.push_back(std::move(storage_));
    for (const auto& [type, node] : by_type_) {
        type->node.store(node, std::memory_order_release);
    }
    for (const auto& [type, node] : by_type_) {
        register_type(*node);
    }
    return true;
}

const Node& make_plan(TypeInfo& type) {
    // The plan will point into the library that has the type.
    keep_loaded(&type);
    // Describing runs the application's constructors, so it is done without a lock.
    for (;;) {
        Planner planner;
        const Node& root = *planner.node_for(type);
        planner.complete();
        if (planner.publish()) {
            return root;
        }
    }
}

} // namespace jsonplug::detail
