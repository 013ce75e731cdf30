#include "settings/changes.hpp"

#include "backend/engine.hpp"
#include "settings/places.hpp"
#include "settings/trees.hpp"
#include "text/wording.hpp"
#include "types/type_plan.hpp"

#include <jsonplug/jsonplug.hpp>

#include <map>

namespace jsonplug::detail {
namespace {

bool are_same(const Part* a, const Part* b) {
    return a == nullptr || b == nullptr ? a == b : is_same_value(*a, *b);
}

bool is_object(const Part* part) noexcept {
    return part != nullptr && part->is_object();
}

bool is_array(const Part* part) noexcept {
    return part != nullptr && part->is_array();
}

/// Whether the type reads two parts as one value, whatever their spelling and their unknown keys.
bool read_alike(const Node* type, const Part& a, const Part& b) {
    if (is_same_value(a, b)) {
        return true;
    }
    const auto as_read = [&](const Part& part) -> Result<std::string> {
        const Node& created = for_creating(*type);
        const std::shared_ptr<void> object = make_object(created);
        const Result<void> status = read_part(part, created, object.get());
        return status ? unlimited_builtin().try_serialize(Type(*type), object.get(),
                                                          {.sort_keys = true})
                      : status.error();
    };
    if (type == nullptr || for_creating(*type).construct == nullptr) {
        return false;
    }
    const Result<std::string> first = as_read(a);
    const Result<std::string> second = as_read(b);
    return first && second && *first == *second;
}

/// One member in each version.
struct MemberVersions {
    /// As the file spells it, if it is there.
    const Part* key = nullptr;
    Versions values;
};

/// In the order of `after`, and then those that only `before` has.
std::vector<MemberVersions> members_of(const Node* type, const Versions& objects) {
    std::vector<MemberVersions> members;
    std::map<std::string_view, std::size_t> by_name;
    for (const auto version :
         {&Versions::after, &Versions::before, &Versions::file_as_read, &Versions::file}) {
        const Part* const object = objects.*version;
        const Node* const own_type = is_object(object) ? type_of_object(type, *object) : nullptr;
        for (std::size_t index = 0; is_object(object) && index < object->size(); ++index) {
            const std::string_view name = member_of(own_type, object->key(index).item.view()).name;
            if (version == &Versions::after || version == &Versions::before) {
                members.resize(members.size() +
                               (by_name.emplace(name, members.size()).second ? 1 : 0));
            }
            if (const auto found = by_name.find(name); found != by_name.end()) {
                members[found->second].key = &object->key(index);
                members[found->second].values.*version = &object->value(index);
            }
        }
    }
    return members;
}

class ChangeFinder {
public:
    explicit ChangeFinder(SyntaxTree& tree) noexcept : tree_(tree) {}

    void compare(const Node* type, const Versions& here) {
        if (are_same(here.before, here.after) || are_same(here.file, here.after)) {
            return;
        }
        if (is_object(here.after) && is_object(here.file)) {
            compare_members(type, here);
        } else if (here.after == nullptr) {
            changes.push_back({JSONPLUG_EDIT_REMOVE, path_});
        } else if (const Part* value = new_value(type, here);
                   value != nullptr && !(is_array(here.file) && compare_elements(type, here))) {
            changes.push_back({here.file != nullptr ? JSONPLUG_EDIT_REPLACE : JSONPLUG_EDIT_INSERT,
                               path_, value});
        }
    }

    std::vector<Change> changes;

private:
    /// Each change parses the file anew, so a list with more is replaced as a whole.
    static constexpr std::size_t most_changes_in_list = 100;

    void compare_child(std::string step, const Node* type, const Versions& child) {
        path_.push_back(std::move(step));
        compare(type, child);
        path_.pop_back();
    }

    void compare_members(const Node* type, const Versions& here) {
        for (const auto& [key, values] : members_of(type, here)) {
            const std::string_view name = key->item.view();
            compare_child(std::string(name),
                          member_of(type_of_object(type, *here.after), name).type, values);
        }
    }

    /// A list is written as a whole, so it must have no element that came from elsewhere.
    void check_list(const Node* type, const Versions& here) const {
        const bool is_held = !is_array(here.before) || !is_array(here.after) ||
                             (here.file == nullptr && here.before->children.empty()) ||
                             are_same(here.file_as_read, here.before) ||
                             (here.file != nullptr && read_alike(type, *here.file, *here.before));
        if (!is_held) {
            throw Error(ErrorCode::config,
                        "the file does not hold the old value of this list, so writing the new one "
                        "would store elements that came from elsewhere",
                        pointer_to(path_));
        }
    }

    /// For a place where the file has no object. Null if there is nothing to write.
    const Part* new_value(const Node* type, const Versions& here) {
        check_list(type, here);
        if (!is_object(here.before) || !is_object(here.after)) {
            return here.after;
        }
        std::vector<const Part*> differing;
        for (const auto& [key, values] : members_of(type, here)) {
            const Node* const member_type =
                member_of(type_of_object(type, *here.after), key->item.view()).type;
            path_.emplace_back(key->item.view());
            if (values.after != nullptr && !are_same(values.before, values.after)) {
                if (const Part* value = new_value(member_type, values)) {
                    differing.insert(differing.end(), {key, value});
                }
            }
            path_.pop_back();
        }
        const Part& partial = tree_.store(Part{here.after->item, 0, 0, 0, tree_.store(differing)});
        // An object in the file takes the place of its initial value, which is no secret.
        if (are_same(here.file_as_read, here.before) && !read_alike(type, partial, *here.after)) {
            return here.after;
        }
        return differing.empty() ? nullptr : &partial;
    }

    /// False if the list is to be replaced, as is a set that the file has in another order.
    bool compare_elements(const Node* type, const Versions& here) {
        if (!is_array(here.before) || !is_array(here.after) ||
            here.file->size() != here.before->size()) {
            return false;
        }
        const auto old = here.before->children;
        const auto wanted = here.after->children;
        for (std::size_t index = 0; index < old.size(); ++index) {
            if (!read_alike(element_of(type, index), here.file->value(index), *old[index])) {
                return false;
            }
        }
        const std::size_t first_change = changes.size();
        // The elements before `to` are as they should be, and the old one `from` stands there.
        for (std::size_t from = 0, to = 0; from < old.size() || to < wanted.size();) {
            const auto old_rest = old.subspan(from);
            const auto wanted_rest = wanted.subspan(to);
            if (changes.size() - first_change > most_changes_in_list && !path_.empty()) {
                changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(first_change),
                              changes.end());
                return false;
            }
            if (has_extra_first(old_rest, wanted_rest)) {
                compare_child(std::to_string(to), nullptr,
                              {old[from], nullptr, &here.file->value(from)});
                ++from;
            } else if (has_extra_first(wanted_rest, old_rest)) {
                compare_child(std::to_string(to), nullptr, {nullptr, wanted[to]});
                ++to;
            } else {
                compare_child(std::to_string(to), element_of(type, to),
                              {old[from], wanted[to], &here.file->value(from), old[from]});
                ++from;
                ++to;
            }
        }
        return true;
    }

    /// Whether the first element of a list has no partner, since that of the other one comes later.
    static bool has_extra_first(std::span<const Part* const> list,
                                std::span<const Part* const> other) {
        if (list.empty() || other.empty()) {
            return !list.empty();
        }
        const bool is_changed_in_place =
            list.size() == other.size() && (list.size() == 1 || is_same_value(*list[1], *other[1]));
        const auto is_partner = [&](const Part* each) { return is_same_value(*each, *other[0]); };
        return !is_changed_in_place && !is_partner(list[0]) && list.size() >= other.size() &&
               std::ranges::any_of(list.first(std::min(list.size(), most_changes_in_list)),
                                   is_partner);
    }

    SyntaxTree& tree_;
    std::vector<std::string> path_;
};

} // namespace

std::vector<Change> find_changes(const Node& type, const Versions& roots, SyntaxTree& tree) {
    ChangeFinder finder(tree);
    finder.compare(&type, roots);
    return std::move(finder.changes);
}

} // namespace jsonplug::detail
