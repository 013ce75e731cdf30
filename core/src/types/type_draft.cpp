#include "types/type_draft.hpp"

namespace jsonplug::detail {

jsonplug_chars TypeDraft::keep_name(const Rule& rule) {
    std::string& name = details->names.emplace_back();
    spell(rule, [&](char c) { name += c; });
    return {name.data(), name.size()};
}

jsonplug_chars TypeDraft::index_name(const Rule& rule, std::size_t index) {
    const jsonplug_chars name = keep_name(rule);
    details->index_by_name.add(view(name), static_cast<std::uint32_t>(index));
    return name;
}

void TypeDraft::publish() {
    if (descriptor.kind == JSONPLUG_KIND_RECORD) {
        descriptor.as.record = {details->fields.data(), details->fields.size(),
                                details->unknown_keys ? &*details->unknown_keys : nullptr};
    } else if (descriptor.kind == JSONPLUG_KIND_CHOICE) {
        descriptor.as.choice.alternatives = details->alternatives.data();
        descriptor.as.choice.alternative_count = details->alternatives.size();
    }
    extras.bounds = has(descriptor, JSONPLUG_FEATURE_BOUNDED) ? &details->bounds : nullptr;
    extras.constant = has(descriptor, JSONPLUG_FEATURE_CONSTANT) ? &details->constant : nullptr;
    static_cast<jsonplug_type&>(*entry) = descriptor;
    entry->extras = extras;
    entry->details = details.get();
}

void for_each_part(jsonplug_type& type, TypeDetails& details,
                   const std::function<void(const jsonplug_type*&)>& visit) {
    if (type.kind == JSONPLUG_KIND_NULLABLE && type.as.nullable.target != nullptr) {
        visit(type.as.nullable.target);
    } else if (type.kind == JSONPLUG_KIND_PROXY && type.as.proxy.stand_in != nullptr) {
        visit(type.as.proxy.stand_in);
    } else if (type.kind == JSONPLUG_KIND_LIST) {
        visit(type.as.list.element);
    } else if (type.kind == JSONPLUG_KIND_MAP) {
        visit(type.as.map.key);
        visit(type.as.map.value);
    }
    for (jsonplug_field& field : details.fields) {
        visit(field.type);
    }
    if (details.unknown_keys) {
        visit(details.unknown_keys->type);
    }
    for (jsonplug_alternative& alternative : details.alternatives) {
        visit(alternative.type);
    }
}

TypeDraft& add_copy(TypeDrafts& drafts, const jsonplug_type& original) {
    TypeDraft& copy = drafts.emplace_back();
    copy.descriptor = original;
    copy.extras = info_of(original).extras;
    // Its names go on pointing into the original, which lasts as long.
    *copy.details = details_of(original);
    copy.publish();
    return copy;
}

} // namespace jsonplug::detail
