#include "backend/set_aside.hpp"

#include "backend/conversion.hpp"

namespace jsonplug::detail {
namespace {

/// For a struct or an array, part by part.
PutBack set_parts_aside(const Node& type, void* object) {
    std::vector<std::pair<std::size_t, PutBack>> parts;
    const auto add = [&](const Node& part, std::size_t offset) {
        parts.emplace_back(offset, set_aside(part, static_cast<char*>(object) + offset, true));
    };
    for (const Field& field : type.fields) {
        if (has_own_value(field)) {
            add(*field.node, field.offset);
        }
    }
    for (std::size_t index = 0; type.is_fixed && index < type.bounds.max.natural; ++index) {
        add(*type.inner, index * type.inner->size);
    }
    if (type.kind == Kind::record && type.inner != nullptr) {
        add(*type.inner, type.offset);
    }
    return [parts = std::move(parts)](void* whole) {
        for (const auto& [offset, put_back] : parts) {
            put_back(static_cast<char*>(whole) + offset);
        }
    };
}

} // namespace

std::shared_ptr<void> moved_from(const Node& type, void* object) {
    const std::shared_ptr<void> storage = make_storage(type);
    plan_of(type).move(storage.get(), object);
    return {storage.get(), [storage, &type](void* moved) { type.destroy(moved); }};
}

PutBack set_aside(const Node& type, void* object, bool stays) {
    const TypePlan& plan = plan_of(type);
    if (plan.trivially_copyable) {
        return [bytes = std::string(static_cast<char*>(object), type.size)](void* place) {
            bytes.copy(static_cast<char*>(place), bytes.size());
        };
    }
    if ((type.kind == Kind::record || type.is_fixed) && (stays || plan.move == nullptr)) {
        return set_parts_aside(type, object);
    }
    if (plan.move != nullptr) {
        return [&plan, old = moved_from(type, object)](void* place) {
            plan.destroy(place);
            plan.move(place, old.get());
        };
    }
    // A setter, or a type that cannot be moved safely.
    Value old;
    write_value(type, object, old, true).value();
    return [&type, old](void* place) { read_value(old, type, place).value(); };
}

} // namespace jsonplug::detail
