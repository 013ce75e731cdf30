#include "settings/variables.hpp"

namespace jsonplug::detail {
namespace {

/// A shell takes only letters, digits and `_`.
std::string in_capitals(std::string_view key) {
    std::string name(key);
    for (char& c : name) {
        const bool stays =
            is_digit(c) || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
        c = stays ? c : c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : '_';
    }
    return name;
}

class NameFinder {
public:
    void visit(const Stack& object, const Node* declared, const std::string& start) {
        const Node* const type = bare_type(declared);
        const bool has_values = !object.is_empty() && object.top().is_object();
        // A type that holds itself has names only as deep as the layers go.
        if (!has_values && std::ranges::count(open_types_, type) != 0) {
            return;
        }
        open_types_.push_back(type);
        const std::vector<Stack::Member> members =
            has_values ? object.members() : std::vector<Stack::Member>();
        for (const std::string_view key : keys_of(type)) {
            const Place place = member_of(type, key);
            const auto given = std::ranges::find(
                members, place.name, [](const Stack::Member& member) { return member.place.name; });
            add(start + in_capitals(key), place,
                given != members.end() ? given->value : Stack(place.type));
        }
        for (const Stack::Member& member : members) {
            if (member.place.field == nullptr && !member.place.is_unknown) {
                add(start + in_capitals(member.place.name), member.place, member.value);
            }
        }
        open_types_.pop_back();
    }

    std::multimap<std::string, VariablePath> names;

private:
    void add(const std::string& name, const Place& place, const Stack& value) {
        path_.emplace_back(place.name);
        const auto [first, last] = names.equal_range(name);
        if (std::none_of(first, last,
                         [&](const auto& other) { return other.second.keys == path_; })) {
            const Node* const type = bare_type(place.type);
            names.emplace(name, VariablePath{path_, type != nullptr && type->kind == Kind::map});
            visit(value, place.type, name + '_');
        }
        path_.pop_back();
    }

    std::vector<std::string> path_;
    std::vector<const Node*> open_types_;
};

} // namespace

std::multimap<std::string, VariablePath> variable_names(const Stack& root) {
    NameFinder finder;
    finder.visit(root, root.declared_type(), "");
    return std::move(finder.names);
}

} // namespace jsonplug::detail
