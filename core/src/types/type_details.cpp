#include "types/type_details.hpp"

#include <memory_resource>
#include <new>

namespace jsonplug::detail {

std::shared_ptr<void> make_object(const jsonplug_type& type) {
    const std::align_val_t alignment{type.alignment};
    void* storage = ::operator new(type.size, alignment);
    if (!type.construct(storage)) {
        ::operator delete(storage, alignment);
        rethrow_held_exception();
        throw std::bad_alloc();
    }
    return {storage, [alignment, destroy = type.destroy](void* object) {
                destroy(object);
                ::operator delete(object, alignment);
            }};
}

void* heap_resource() noexcept {
    return std::pmr::new_delete_resource();
}

std::vector<std::string_view> known_names(const jsonplug_type& type) {
    const TypeDetails& details = details_of(type);
    std::vector<std::string_view> names;
    names.reserve(details.index_by_name.size());
    for (const jsonplug_field& field : details.fields) {
        names.push_back(view(field.name));
    }
    for (const Enumerator& enumerator : details.enumerators) {
        names.push_back(enumerator.name);
    }
    for (const jsonplug_alternative& alternative : details.alternatives) {
        if (alternative.tag.data != nullptr) {
            names.push_back(view(alternative.tag));
        }
    }
    return names;
}

} // namespace jsonplug::detail
