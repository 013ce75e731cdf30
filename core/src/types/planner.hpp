#pragma once

#include "types/type_plan.hpp"

#include <unordered_map>

namespace jsonplug::detail {

/// The nodes of a plan while it is made, before any other thread can see them.
class Planner {
public:
    /// The type's node. A new one is described later, so that types can refer to each other.
    const Node* node_for(TypeInfo& type);
    /// A node that no C++ type has by itself. What it copies goes on pointing into the original.
    TypePlan& add(const TypePlan& original = TypePlan());

    /// Storage that lasts as long as the plan.
    template <class T> T& keep(T value) {
        const auto kept = std::make_shared<T>(std::move(value));
        storage_.push_back(kept);
        return *kept;
    }
    template <class T> Span<T> keep_all(std::vector<T> items) {
        const std::vector<T>& kept = keep(std::move(items));
        return {kept.data(), kept.size()};
    }
    /// The JSON name that a rule gives.
    Text keep_name(const Rule& rule);

    /// Of equal names the first counts.
    template <class Target>
    KeyTable<Target> keep_table(const std::vector<typename KeyTable<Target>::Entry>& entries) {
        const std::size_t size = std::bit_ceil(4 * entries.size() + 2);
        KeyTable<Target> table{.shift = static_cast<unsigned>(64 - std::countr_zero(size))};
        std::vector<typename KeyTable<Target>::Entry> slots;
        // With a multiplier that gives each name a slot of its own, a search never loops.
        bool collided = true;
        for (int attempt = 0; attempt < 64 && std::exchange(collided, false); ++attempt) {
            table.multiplier *= 0x9E3779B97F4A7C15;
            slots.assign(size + entries.size(), {});
            for (const auto& entry : entries) {
                std::size_t slot = table.home(entry.key);
                for (; slots[slot].target != nullptr; ++slot) {
                    collided = true;
                }
                slots[slot] = entry;
            }
        }
        table.slots = keep_all(std::move(slots)).data;
        return table;
    }

    /// Describes the new types, and works out all that follows from their facts.
    void complete();
    /// Gives the types their nodes, for good. False if another thread has done so for one of them.
    bool publish();

    /// The new nodes. A step may add more.
    std::vector<TypePlan*> nodes;

private:
    std::vector<std::shared_ptr<void>> storage_;
    std::unordered_map<TypeInfo*, TypePlan*> by_type_;
    std::vector<TypeInfo*> types_;
};

/// The node of a constant key or of a tag.
const Node* add_constant(Planner& planner, const Item& value);

/// The `restore` of a key that may be missing, and has no member of its own.
bool restore_nothing(void* member, Context& context);

// The steps of `complete`, in this order.

/// Sets `is_plain` and `needs_fresh_elements`.
void derive_reuse_flags(TypePlan& type);
/// Gives a duration a count of its own, which also reads a text with units.
void apply_units(Planner& planner, TypePlan& duration);
/// Gives each field that has bounds a copy of its type with these.
void apply_bounds(Planner& planner, TypePlan& record);
/// Decides which fields are left out while they have their initial value.
void choose_omissions(TypePlan& record);
/// Gives each alternative under an inner tag a copy of its record with the tag.
void add_tags(Planner& planner, TypePlan& choice);
/// Tells a record the keys of its groups, and gives these copies that know of the outer record.
void add_groups(Planner& planner, TypePlan& record);
/// Finds what can only be read or written, and what holds raw JSON.
void settle_directions(Planner& planner);
/// Guards a choice without a tag against writing what could never be read back.
void find_shadowed(TypePlan& choice);
void choose_operations(TypePlan& type);
/// Makes the tables that find fields and alternatives.
void index_parts(Planner& planner, TypePlan& type);
void find_shapes(Planner& planner, TypePlan& choice);
void make_steps(Planner& planner, TypePlan& type);

} // namespace jsonplug::detail
