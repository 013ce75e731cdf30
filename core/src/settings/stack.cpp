#include "settings/stack.hpp"

#include "dynamic/tape_builder.hpp"
#include "settings/trees.hpp"

#include <map>

namespace jsonplug::detail {
namespace {

/// These keys are there for editors and for YAML's aliases.
bool is_no_setting(const Stack::Member& member, bool is_root) noexcept {
    const Item& key = member.key->item;
    return (member.place.is_unknown && (key.flags & JSONPLUG_ITEM_HOLDS_ANCHOR) != 0) ||
           (key.view() == "$schema" && member.place.field == nullptr &&
            (is_root || member.place.is_unknown));
}

bool has_only_keys_of(const Node* type, const Part& object) {
    for (std::size_t index = 0; index < object.size(); ++index) {
        if (member_of(type, object.key(index).item.view()).is_unknown) {
            return false;
        }
    }
    return true;
}

} // namespace

void Stack::push(const Part& part) {
    const Alternative* named = tagged_alternative(type_, part);
    if (!part.is_object() || is_empty() || !top().is_object()) {
        *this = Stack(type_);
    } else if (named != nullptr && alternative_ != nullptr && named != alternative_) {
        // What was meant for the earlier alternative goes.
        std::erase_if(parts_, [&](const Part* earlier) {
            return tagged_alternative(type_, *earlier) != nullptr ||
                   !has_only_keys_of(named->tagged, *earlier);
        });
    }
    if (named != nullptr) {
        alternative_ = named;
    }
    parts_.push_back(&part);
}

std::vector<Stack::Member> Stack::members() const {
    std::vector<Member> members;
    // By name: the member's index, and the object that has given it last.
    std::map<std::string_view, std::pair<std::size_t, const Part*>> known;
    for (const Part* object : parts_) {
        for (std::size_t index = 0; index < object->size(); ++index) {
            const Part& key = object->key(index);
            const Place place = member_of(type(), key.item.view());
            auto& [at, giver] = known[place.name];
            if (const Part* before = std::exchange(giver, object);
                before == nullptr || before == object) {
                at = members.size();
                members.push_back({&key, place, Stack(place.type)});
            }
            members[at].key = &key;
            members[at].value.push(object->value(index));
        }
    }
    return members;
}

Stack Stack::child(std::string_view step) const {
    if (!is_empty() && top().is_array()) {
        const std::size_t index = top().find(step);
        Stack element(element_of(type_, index));
        if (index != Part::none) {
            element.push(top().value(index));
        }
        return element;
    }
    const Place place = member_of(type(), step);
    for (Member& member : members()) {
        if (member.place.name == place.name) {
            return std::move(member.value);
        }
    }
    return Stack(place.is_unknown ? element_of(type_, 0) : place.type);
}

bool Stack::send(TapeBuilder& builder, bool is_root) const {
    if (!top().item.begins_container()) {
        return send_item(top(), builder);
    }
    locate(top().begin, builder);
    bool goes_on = top().is_array() ? builder.begin_array() : builder.begin_object();
    if (top().is_array()) {
        for (std::size_t index = 0; goes_on && index < top().size(); ++index) {
            Stack element(element_of(type_, index));
            element.push(top().value(index));
            goes_on = element.send(builder, false);
        }
    } else {
        for (const Member& member : members()) {
            goes_on =
                goes_on && (is_no_setting(member, is_root) ||
                            (send_item(*member.key, builder) && member.value.send(builder, false)));
        }
    }
    // What an object lacks is shown at the last one that somebody has written out.
    const auto written = std::find_if(parts_.rbegin(), parts_.rend(),
                                      [](const Part* part) { return !part->has(implied); });
    locate(written != parts_.rend() ? (*written)->begin : Part::none, builder);
    return goes_on && (top().is_array() ? builder.end_array() : builder.end_object());
}

} // namespace jsonplug::detail
