#include "mapping/records.hpp"

#include "mapping/cell.hpp"

#include <jsonplug/detail/uses.hpp>

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

using jsonplug::detail::descriptor_for;
using jsonplug::detail::Use;

const jsonplug_field* find_field(const jsonplug_type& record, const auto& is_wanted) {
    if (record.kind != JSONPLUG_KIND_RECORD) {
        return nullptr;
    }
    const std::span fields(record.as.record.fields, record.as.record.field_count);
    const auto found = std::ranges::find_if(fields, is_wanted);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace

const jsonplug_type& require_use(const jsonplug_type& type, Use use) {
    const jsonplug_type* const usable = descriptor_for(type, use);
    if (usable == nullptr) {
        fail_usage(jsonplug::detail::one_way_error(type, use).reason);
    }
    return *usable;
}

const jsonplug_type& read_record(const jsonplug_type& type) {
    return require_use(type, Use::create);
}

const jsonplug_type& stored_record(const jsonplug_type& type) {
    const jsonplug_type* const written = descriptor_for(type, Use::write);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
    return written != nullptr ? *written : type;
}

std::span<const jsonplug_field> row_fields(const jsonplug_type& record) {
    constexpr std::uint32_t without_columns = JSONPLUG_FEATURE_POSITIONAL |
                                              JSONPLUG_FEATURE_KEEPS_UNKNOWN |
                                              JSONPLUG_FEATURE_SIBLING_TAGS;
    if (record.kind != JSONPLUG_KIND_RECORD || has(record, without_columns)) {
        fail_usage(concat(Type(record).name(), " cannot be a row: that takes a struct with one ",
                          "named member for each column"));
    }
    return {record.as.record.fields, record.as.record.field_count};
}

const jsonplug_field* field_named(const jsonplug_type& record, std::string_view key) {
    return find_field(record, [&](const jsonplug_field& field) { return key_of(field) == key; });
}

const jsonplug_field* take_member(const jsonplug_type& record, std::span<const Step>& steps) {
    for (std::size_t offset = 0;;) {
        const Step& step = steps.front();
        steps = steps.subspan(1);
        offset += step.number;
        const jsonplug_field* const found = find_field(
            record, [&](const jsonplug_field& field) { return holds_member(field, offset); });
        if (steps.empty() || steps.front().kind != Step::Kind::member) {
            return found != nullptr && found->type->size == step.size ? found : nullptr;
        }
        if (found != nullptr && Type(*found->type).name() == step.type_name) {
            return found;
        }
    }
}

std::string_view key_of(const jsonplug_field& field) {
    return {field.name.data, field.name.size};
}

bool is_computed(const jsonplug_field& field) {
    return (field.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0;
}

bool holds_member(const jsonplug_field& field, std::size_t offset) {
    return field.offset == offset && field.type->size != 0 &&
           !has(*field.type, JSONPLUG_FEATURE_CONSTANT) &&
           (field.flags & (JSONPLUG_FIELD_WRITE_ONLY | JSONPLUG_FIELD_TAG)) == 0;
}

} // namespace jsonplug::search::detail
