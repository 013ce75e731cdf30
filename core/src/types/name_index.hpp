#pragma once

#include <bitset>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <unordered_map>

namespace jsonplug::detail {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// Whether the first and the last word of two texts of one size are equal.
template <class Word> bool have_same_ends(std::string_view a, std::string_view b) noexcept {
    const std::size_t last = a.size() - sizeof(Word);
    return std::memcmp(a.data(), b.data(), sizeof(Word)) == 0 &&
           std::memcmp(a.data() + last, b.data() + last, sizeof(Word)) == 0;
}

/// As `==`, which for a name of usual length spends more on calling memcmp than on comparing.
inline bool is_same_name(std::string_view a, std::string_view b) noexcept {
    if (a.size() != b.size()) {
        return false;
    }
    if (a.size() >= 16) {
        return a.size() <= 32 ? have_same_ends<std::uint64_t[2]>(a, b) : a == b;
    }
    if (a.size() >= 4) {
        return a.size() >= 8 ? have_same_ends<std::uint64_t>(a, b)
                             : have_same_ends<std::uint32_t>(a, b);
    }
    return a.size() >= 2 ? have_same_ends<std::uint16_t>(a, b) : a.empty() || a[0] == b[0];
}

/// Numbers by name. The names must outlive it.
class NameIndex {
public:
    /// Of equal names the first counts.
    void add(std::string_view name, std::uint32_t index) {
        indexes_.emplace(name, index);
        sketches_.set(sketch(name));
    }

    std::size_t size() const noexcept { return indexes_.size(); }

    std::uint32_t find(std::string_view name) const noexcept {
        if (!sketches_[sketch(name)]) {
            return no_index;
        }
        const auto found = indexes_.find(name);
        return found == indexes_.end() ? no_index : found->second;
    }

private:
    static constexpr std::size_t sketch_count = 512;

    /// It turns most unknown keys away before they are hashed.
    static std::size_t sketch(std::string_view name) noexcept {
        const auto byte = [](char c) -> std::size_t { return static_cast<unsigned char>(c); };
        return name.empty() ? 0
                            : (name.size() * 97 + byte(name.front()) * 23 + byte(name.back())) %
                                  sketch_count;
    }

    std::unordered_map<std::string_view, std::uint32_t> indexes_;
    std::bitset<sketch_count> sketches_;
};

} // namespace jsonplug::detail
