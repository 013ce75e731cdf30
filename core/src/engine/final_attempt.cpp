#include "engine/final_attempt.hpp"

#include "binding/expectations.hpp"
#include "types/type_details.hpp"

#include <unordered_set>
#include <vector>

namespace jsonplug::detail {
namespace {

std::vector<const jsonplug_type*> parts_of(const jsonplug_type& type) {
    std::vector<const jsonplug_type*> parts;
    switch (type.kind) {
    case JSONPLUG_KIND_NULLABLE:
        return {type.as.nullable.target};
    case JSONPLUG_KIND_LIST:
        return {type.as.list.element};
    case JSONPLUG_KIND_MAP:
        return {type.as.map.key, type.as.map.value};
    case JSONPLUG_KIND_RECORD:
        for (const jsonplug_field& field : fields_of(type)) {
            parts.push_back(field.type);
        }
        if (const jsonplug_field* keeper = type.as.record.unknown_keys) {
            parts.push_back(keeper->type);
        }
        return parts;
    case JSONPLUG_KIND_CHOICE:
        for (const jsonplug_alternative& alternative : details_of(type).alternatives) {
            parts.push_back(alternative.type);
        }
        return parts;
    default:
        return parts;
    }
}

/// Whether the type or any of its parts has this kind, or one of these features. No kind is 0.
bool reaches(const jsonplug_type& type, std::uint32_t kind, std::uint32_t features) {
    std::unordered_set<const jsonplug_type*> seen{nullptr, &type};
    for (std::vector<const jsonplug_type*> due{&type}; !due.empty();) {
        const jsonplug_type& next = *due.back();
        due.pop_back();
        if (next.kind == kind || has(next, features)) {
            return true;
        }
        for (const jsonplug_type* part : parts_of(next)) {
            if (seen.insert(part).second) {
                due.push_back(part);
            }
        }
    }
    return false;
}

} // namespace

bool runs_application_code(const jsonplug_type& type) {
    return reaches(type, JSONPLUG_KIND_PROXY, JSONPLUG_FEATURE_CHECKED);
}

bool chooses_by_shape(const jsonplug_type& type) {
    return reaches(type, 0, JSONPLUG_FEATURE_BY_SHAPE);
}

void rethrow_unless_refusal() {
    try {
        rethrow_held_exception();
    } catch (...) {
        if (!current_refusal()) {
            throw;
        }
    }
}

} // namespace jsonplug::detail
