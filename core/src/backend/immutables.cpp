#include "backend/immutables.hpp"

#include "backend/conversion.hpp"
#include "text/wording.hpp"

namespace jsonplug::detail {
namespace {

/// Null for a member that is left out.
const Value& member_of(const Value& whole, std::string_view key, std::size_t index) {
    static const Value& none = *new Value;
    const Value* const member = whole.is_object() ? whole.object().find(key) : nullptr;
    return member != nullptr                          ? *member
           : whole.is_array() && index < whole.size() ? whole[index]
                                                      : none;
}

const Value& member_of(const Value& record, const Field& field) {
    return member_of(record, field.name.text, field.index);
}

std::optional<std::string> under(std::string_view key, std::optional<std::string> path) {
    std::string step;
    append_to_pointer(step, key);
    return path ? std::optional(step + *path) : std::nullopt;
}

/// For the content beside a tag. Only the alternative that was held has members to keep.
std::optional<std::string> in_content(const Field& field, const Value& tag, const Value& before,
                                      const Value& after) {
    for (const Alternative& alternative : for_writing(*field.node).alternatives) {
        if (is_tag_of(alternative, tag)) {
            return changed_immutable(*alternative.node, before, after);
        }
    }
    return std::nullopt;
}

std::optional<std::string> in_field(const Node& record, const Field& field, const Value& before,
                                    const Value& after) {
    if (field.is_tag() || field.is_of_group()) {
        return field.role == Field::Role::group ? changed_immutable(*field.node, before, after)
                                                : std::nullopt;
    }
    const Value& was = member_of(before, field);
    const Value& is = member_of(after, field);
    const std::string key =
        record.is_positional ? std::to_string(field.index) : std::string(field.name.text);
    if (field.is_immutable && was != is) {
        return under(key, "");
    }
    return under(key,
                 field.is_sibling()
                     ? in_content(field, member_of(before, record.fields[field.partner]), was, is)
                     : changed_immutable(*field.node, was, is));
}

std::optional<std::string> in_alternative(const Node& choice, const Alternative& alternative,
                                          const Value& before, const Value& after) {
    if (choice.tagging == Tagging::as_key) {
        return under(alternative.tag,
                     changed_immutable(*alternative.node, member_of(before, alternative.tag, 0),
                                       member_of(after, alternative.tag, 0)));
    }
    const Value& tag = member_of(before, choice.tag_key.text, 0);
    const bool was_held = choice.tagging != Tagging::inner || is_tag_of(alternative, tag);
    return was_held ? changed_immutable(*alternative.node, before, after) : std::nullopt;
}

} // namespace

bool holds_immutable(const Node& type) {
    return reaches(type, [](const Node& part) {
        return std::ranges::any_of(plan_of(part).field_list, &Field::is_immutable);
    });
}

std::optional<std::string> changed_immutable(const Node& declared, const Value& before,
                                             const Value& after) {
    const Node& type = for_writing(declared);
    if (before.is_null()) {
        return std::nullopt;
    }
    if (const Node* inner = wrapped_by(type)) {
        return changed_immutable(*inner, before, after);
    }
    for (const Field& field : type.fields) {
        if (auto path = in_field(type, field, before, after)) {
            return path;
        }
    }
    for (const Alternative& alternative : type.alternatives) {
        if (auto path = in_alternative(type, alternative, before, after)) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace jsonplug::detail
