#include "dynamic/key_hash.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace jsonplug {

/// The index is at most half full.
std::size_t Object::index_size_for(std::size_t members) noexcept {
    return members <= largest_unindexed ? 0 : 2 * std::bit_ceil(members);
}

Object::Object() noexcept = default;
Object::Object(Object&& other) noexcept = default;
Object::~Object() = default;

Object::Object(const Object& other) : members_(other.members_) {
    copy_index_of(other);
}

Object::Object(std::initializer_list<Member> members) {
    for (const Member& member : members) {
        (*this)[member.key] = member.value;
    }
}

Object& Object::operator=(Object other) noexcept {
    members_.swap(other.members_);
    index_.swap(other.index_);
    return *this;
}

Object Object::of(std::vector<Member> members) {
    Object object;
    object.index_.resize(index_size_for(members.size()));
    object.members_ = std::move(members);
    const auto first = object.members_.begin();
    auto kept_end = first;
    for (Member& member : object.members_) {
        auto place = kept_end;
        if (object.index_.empty()) {
            place = std::ranges::find(first, kept_end, member.key, &Member::key);
        } else if (std::uint32_t& number = object.index_[object.index_slot(member.key)];
                   number != 0) {
            place = first + (number - 1);
        } else {
            number = static_cast<std::uint32_t>(kept_end - first + 1);
        }
        kept_end += place == kept_end ? 1 : 0;
        if (&*place != &member) {
            *place = std::move(member);
        }
    }
    object.members_.erase(kept_end, object.members_.end());
    return object;
}

std::size_t Object::size() const noexcept {
    return members_.size();
}

const Member* Object::begin() const noexcept {
    return members_.data();
}

const Member* Object::end() const noexcept {
    return members_.data() + members_.size();
}

/// The slot that has the key, or the empty one where it would go.
std::size_t Object::index_slot(std::string_view key) const noexcept {
    const std::size_t mask = index_.size() - 1;
    std::size_t slot = detail::key_hash(key) & mask;
    while (index_[slot] != 0 && members_[index_[slot] - 1].key != key) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

void Object::index_from(std::size_t position) noexcept {
    for (; !index_.empty() && position < members_.size(); ++position) {
        index_[index_slot(members_[position].key)] = static_cast<std::uint32_t>(position + 1);
    }
}

/// Members enter the index in their order, so taking out the last first leaves no gap in a chain.
void Object::unindex_from(std::size_t position) noexcept {
    for (std::size_t end = members_.size(); !index_.empty() && end > position; --end) {
        index_[index_slot(members_[end - 1].key)] = 0;
    }
}

void Object::make_room_in_index() {
    if (const std::size_t needed = index_size_for(members_.size() + 1); needed > index_.size()) {
        index_ = std::vector<std::uint32_t>(needed);
        index_from(0);
    }
}

/// For the same keys. The other index may have been made for many more than there are now.
void Object::copy_index_of(const Object& other) {
    if (const std::size_t needed = index_size_for(members_.size()); needed == other.index_.size()) {
        index_ = other.index_;
    } else {
        index_.resize(needed);
        index_from(0);
    }
}

std::size_t Object::position_of(std::string_view key) const noexcept {
    if (index_.empty()) {
        return static_cast<std::size_t>(std::ranges::find(members_, key, &Member::key) -
                                        members_.begin());
    }
    const std::uint32_t number = index_[index_slot(key)];
    return number == 0 ? members_.size() : number - 1;
}

const Value* Object::find(std::string_view key) const noexcept {
    const std::size_t position = position_of(key);
    return position == members_.size() ? nullptr : &members_[position].value;
}

Value* Object::find(std::string_view key) noexcept {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Object::operator[](std::string_view key) & {
    if (Value* value = find(key)) {
        return *value;
    }
    make_room_in_index();
    members_.push_back({std::string(key), {}});
    index_from(members_.size() - 1);
    return members_.back().value;
}

Value Object::operator[](std::string_view key) && {
    return std::move((*this)[key]);
}

bool Object::insert_at(std::size_t position, Member member) {
    if (contains(member.key)) {
        return false;
    }
    // All that can fail comes before the index is touched.
    make_room_in_index();
    if (members_.size() == members_.capacity()) {
        members_.reserve(2 * members_.size() + 1);
    }
    unindex_from(position);
    members_.insert(members_.begin() + static_cast<std::ptrdiff_t>(position), std::move(member));
    index_from(position);
    return true;
}

bool Object::erase(std::string_view key) {
    const std::size_t position = position_of(key);
    if (position == members_.size()) {
        return false;
    }
    erase_at(position);
    return true;
}

void Object::erase_at(std::size_t position, std::size_t count) noexcept {
    unindex_from(position);
    const auto first = members_.begin() + static_cast<std::ptrdiff_t>(position);
    members_.erase(first, first + static_cast<std::ptrdiff_t>(count));
    index_from(position);
}

void Object::clear() noexcept {
    members_.clear();
    index_.clear();
}

bool Object::operator==(const Object& other) const {
    return size() == other.size() && std::ranges::all_of(members_, [&](const Member& member) {
               const Value* counterpart = other.find(member.key);
               return counterpart != nullptr && *counterpart == member.value;
           });
}

} // namespace jsonplug
