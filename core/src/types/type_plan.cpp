#include "types/type_plan.hpp"

#include "types/exceptions.hpp"

#include <jsonplug/detail/uses.hpp>

#include <memory_resource>
#include <new>
#include <unordered_set>

namespace jsonplug::detail {

std::shared_ptr<void> make_storage(const Node& type) {
    const std::align_val_t alignment{type.alignment};
    return {::operator new(type.size, alignment),
            [alignment](void* storage) { ::operator delete(storage, alignment); }};
}

std::shared_ptr<void> make_object(const Node& type) {
    const std::align_val_t alignment{type.alignment};
    void* storage = ::operator new(type.size, alignment);
    if (Context context; !type.construct(storage, context)) {
        ::operator delete(storage, alignment);
        rethrow_failure(context);
    }
    return {storage, [alignment, destroy = type.destroy](void* object) {
                destroy(object);
                ::operator delete(object, alignment);
            }};
}

void* heap_resource() noexcept {
    return std::pmr::new_delete_resource();
}

std::vector<std::string_view> names_of(const Field& field) {
    std::vector names{field.name.text.view()};
    for (const Text alias : field.aliases) {
        names.push_back(alias.view());
    }
    return names;
}

std::vector<std::string_view> known_names(const Node& type) {
    std::vector<std::string_view> names;
    for (const Field& field : type.fields) {
        if (field.role != Field::Role::inner_tag && field.role != Field::Role::group) {
            names.push_back(field.name.text);
        }
    }
    for (const Enumerator& enumerator : plan_of(type).enumerators) {
        names.push_back(enumerator.name);
    }
    for (const Alternative& alternative : type.alternatives) {
        if (alternative.tag.exists()) {
            names.push_back(alternative.tag);
        }
    }
    return names;
}

bool reaches(const Node& type, bool (*test)(const Node&)) {
    std::unordered_set seen{&type};
    for (std::vector due{&type}; !due.empty();) {
        const Node& next = *due.back();
        due.pop_back();
        if (test(next)) {
            return true;
        }
        for_each_part(next, [&](const Node& part) {
            if (seen.insert(&part).second) {
                due.push_back(&part);
            }
        });
    }
    return false;
}

Error one_way_error(const Node& type, Direction direction) {
    const bool writes = direction == Direction::write;
    const std::string_view part = writes ? plan_of(type).unwritable_part
                                  : plan_of(type).unreadable_part.empty()
                                      ? plan_of(type).borrowing_part
                                      : plan_of(type).unreadable_part;
    std::string reason =
        std::string(type.name) + (writes ? " can only be read" : " can only be written");
    if (part != type.name.view()) {
        reason += ", because it holds " + std::string(part);
    }
    return {ErrorCode::config, std::move(reason)};
}

Type draft_of(Type type) noexcept {
    return Type(for_creating(type.descriptor()));
}

} // namespace jsonplug::detail
