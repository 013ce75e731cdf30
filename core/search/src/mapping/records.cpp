#include "mapping/records.hpp"

#include <jsonplug/detail/uses.hpp>

#include <algorithm>

namespace jsonplug::search::detail {

namespace {

const codec::Field* field_where(const codec::Node& record, const auto& is_wanted) {
    if (record.kind != codec::Kind::record) {
        return nullptr;
    }
    const auto& fields = record.fields;
    const auto* const found = std::ranges::find_if(fields, [&](const codec::Field& field) {
        return !field.is_of_group() && is_wanted(field);
    });
    return found == fields.end() ? nullptr : found;
}

} // namespace

const codec::Node& require_use(const codec::Node& type, Use use) {
    const codec::Node* const usable = plan_for(type, use);
    if (usable == nullptr) {
        fail_usage(jsonplug::detail::one_way_error(type, use == Use::write
                                                             ? jsonplug::detail::Direction::write
                                                             : jsonplug::detail::Direction::read)
                       .reason);
    }
    return *usable;
}

const codec::Node& read_record(const codec::Node& type) {
    return require_use(type, Use::create);
}

const codec::Node& stored_record(const codec::Node& type) {
    const codec::Node* const written = plan_for(type, Use::write);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): descriptors never go away.
    return written != nullptr ? *written : type;
}

std::span<const codec::Field> row_fields(const codec::Node& record) {
    if (record.kind != codec::Kind::record || record.is_positional || record.inner != nullptr ||
        record.has_groups || std::ranges::any_of(record.fields, &codec::Field::is_sibling)) {
        fail_usage(concat(Type(record).name(), " cannot be a row: that takes a struct with one ",
                          "named member for each column"));
    }
    return {record.fields.data, record.fields.size};
}

const codec::Field* field_named(const codec::Node& record, std::string_view key) {
    return field_where(record, [&](const codec::Field& field) { return key_of(field) == key; });
}

const codec::Field* take_member(const codec::Node& record, std::span<const Step>& steps) {
    for (std::size_t offset = 0;;) {
        const Step& step = steps.front();
        steps = steps.subspan(1);
        offset += step.number;
        const codec::Field* const found = field_where(
            record, [&](const codec::Field& field) { return holds_member(field, offset); });
        if (steps.empty() || steps.front().kind != Step::Kind::member) {
            return found != nullptr && found->node->size == step.size ? found : nullptr;
        }
        if (found != nullptr && Type(*found->node).name() == step.type_name) {
            return found;
        }
    }
}

std::string_view key_of(const codec::Field& field) {
    return field.name.text;
}

bool is_computed(const codec::Field& field) {
    return field.role == codec::Field::Role::write_only;
}

bool holds_member(const codec::Field& field, std::size_t offset) {
    return field.offset == offset && field.node->size != 0 && !field.node->is_constant &&
           !is_computed(field) && !field.is_tag();
}

} // namespace jsonplug::search::detail
