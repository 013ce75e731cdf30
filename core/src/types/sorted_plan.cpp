#include "types/sorted_plan.hpp"

#include "types/planner.hpp"

namespace jsonplug::detail {
namespace {

class TwinMaker {
public:
    /// Null if the type has no twin.
    const Node* make(const Node& type) && {
        const Node* const root = twin_of(&type);
        for (TypePlan* twin : planner_.nodes) {
            make_steps(planner_, *twin);
        }
        return has_fixed_keys_ && planner_.publish() ? root : nullptr;
    }

private:
    const Node* twin_of(const Node* type) {
        if (type == nullptr || twins_.contains(type)) {
            return type == nullptr ? nullptr : twins_[type];
        }
        has_fixed_keys_ = has_fixed_keys_ && type->kind != Kind::map && type->kind != Kind::tree &&
                          !type->is_late_bound && !type->has_groups;
        TypePlan& twin = planner_.add(plan_of(*type));
        twins_[type] = &twin;
        twin.inner = twin_of(type->inner);
        twin.written_as = twin_of(type->written_as);

        std::vector<Field> fields(type->fields.begin(), type->fields.end());
        for (Field& field : fields) {
            field.written = twin_of(field.written);
        }
        if (!type->is_positional) {
            std::ranges::sort(fields, {},
                              [](const Field& field) { return field.name.text.view(); });
        }
        twin.fields = planner_.keep_all(std::move(fields));

        std::vector<Alternative> alternatives(type->alternatives.begin(), type->alternatives.end());
        for (Alternative& alternative : alternatives) {
            // The fallback's two fields are found by their places.
            const bool is_fallback = alternative.index == plan_of(*type).fallback_index;
            alternative.node = is_fallback ? alternative.node : twin_of(alternative.node);
            alternative.tagged = twin_of(alternative.tagged);
        }
        twin.alternatives = planner_.keep_all(std::move(alternatives));
        twin.fallback =
            type->fallback != nullptr ? &twin.alternatives[type->fallback->index] : nullptr;
        return &twin;
    }

    Planner planner_;
    std::unordered_map<const Node*, const Node*> twins_;
    bool has_fixed_keys_ = true;
};

} // namespace

const Node* sorted_plan(const Node& type) {
    std::atomic<const Node*>& known = plan_of(type).sorted.node;
    const Node* twin = known.load(std::memory_order_acquire);
    if (twin == nullptr) {
        // Of two threads that make one at once, either's will do. The type itself means "none".
        twin = TwinMaker().make(type);
        twin = twin != nullptr ? twin : &type;
        known.store(twin, std::memory_order_release);
    }
    return twin != &type ? twin : nullptr;
}

} // namespace jsonplug::detail
