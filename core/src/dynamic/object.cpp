#include <jsonplug/value.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <random>
#include <utility>

namespace jsonplug {
namespace {

/// Up to this size a search through the members is quicker than hashing.
constexpr std::size_t largest_unindexed = 16;

/// Keys come from untrusted input, so the hash has a secret seed: nobody can prepare collisions.
std::uint64_t seeded_hash(std::string_view key) noexcept {
    static const auto seeds = [] {
        std::random_device device;
        std::uniform_int_distribution<std::uint64_t> any;
        return std::pair(any(device), any(device) | 1U);
    }();
    const auto mix = [&](std::uint64_t bits) {
        const auto product = static_cast<unsigned __int128>(bits) * seeds.second;
        return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    };
    std::uint64_t hash = mix(seeds.first ^ key.size());
    for (std::size_t at = 0; at < key.size(); at += sizeof hash) {
        std::uint64_t word = 0;
        std::memcpy(&word, key.data() + at, std::min(sizeof word, key.size() - at));
        hash = mix(hash ^ word);
    }
    return mix(hash);
}

} // namespace

Object::Object() noexcept = default;
Object::Object(const Object& other) = default;
Object::Object(Object&& other) noexcept = default;
Object::~Object() = default;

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
    std::size_t slot = seeded_hash(key) & mask;
    while (index_[slot] != 0 && members_[index_[slot] - 1].key != key) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

void Object::fill_index() noexcept {
    std::ranges::fill(index_, 0U);
    for (std::uint32_t number = 1; !index_.empty() && number <= members_.size(); ++number) {
        index_[index_slot(members_[number - 1].key)] = number;
    }
}

const Value* Object::find(std::string_view key) const noexcept {
    if (index_.empty()) {
        const auto found = std::ranges::find(members_, key, &Member::key);
        return found == members_.end() ? nullptr : &found->value;
    }
    const std::uint32_t number = index_[index_slot(key)];
    return number == 0 ? nullptr : &members_[number - 1].value;
}

Value* Object::find(std::string_view key) noexcept {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Object::operator[](std::string_view key) {
    if (Value* value = find(key)) {
        return *value;
    }
    if (members_.size() >= largest_unindexed && 2 * members_.size() >= index_.size()) {
        index_.resize(4 * std::bit_floor(members_.size()));
        fill_index();
    }
    members_.push_back({std::string(key), {}});
    if (!index_.empty()) {
        index_[index_slot(members_.back().key)] = static_cast<std::uint32_t>(members_.size());
    }
    return members_.back().value;
}

bool Object::erase(std::string_view key) {
    const auto found = std::ranges::find(members_, key, &Member::key);
    if (found == members_.end()) {
        return false;
    }
    members_.erase(found);
    fill_index();
    return true;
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
