#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

#include <array>

// The contract's rules for missing, repeated and unknown keys. False means stop.
namespace jsonplug::sdk::direct {

/// Gives a member the value that its absence means.
inline bool restore(const Field& field, void* record) noexcept {
    return field.source != nullptr &&
           jsonplug::detail::restore_absent(*field.source, field.in(record));
}

/// Ends a positional record of which `count` fields were read.
inline bool restore_from(std::size_t count, const Node& node, void* record) noexcept {
    for (; count < node.field_count; ++count) {
        if (!restore(node.fields[count], record)) {
            return false;
        }
    }
    return true;
}

/// Whether a key that no field of this record has may be skipped.
inline bool allows_unknown_keys(const Node& node, const jsonplug_direct_reading& reading) noexcept {
    return jsonplug::detail::may_skip_unknown(*node.type,
                                              (reading.flags & JSONPLUG_REFUSE_UNKNOWN_KEYS) != 0);
}

/// Whether the last of two equal keys wins, rather than stops the read.
inline bool allows_repeated_keys(const jsonplug_direct_reading& reading) noexcept {
    return (reading.flags & JSONPLUG_REFUSE_REPEATED_KEYS) == 0;
}

/// An inner tag has no source, and may not be repeated either.
inline bool allows_repeating(const Field& field, const jsonplug_direct_reading& reading) noexcept {
    return field.source != nullptr &&
           jsonplug::detail::may_repeat(*field.source, !allows_repeated_keys(reading));
}

/// The place for the value of a map's key, or null to stop.
inline void* insert(const Node& node, void* map, std::string_view key,
                    const jsonplug_direct_reading& reading) noexcept {
    bool repeated = false;
    void* value = node.type->as.map.insert(map, key.data(), key.size(), &repeated);
    return repeated && !allows_repeated_keys(reading) ? nullptr : value;
}

/// Which of a record's fields have been read. A count would be fooled by a repeated key.
template <std::size_t Capacity> class Presence {
public:
    /// False if the field has been read before.
    bool add(const Field& field) noexcept {
        std::uint64_t& word = words_[word_of(field.index)];
        const std::uint64_t before = word;
        word |= std::uint64_t{1} << (field.index % 64U);
        return word != before;
    }

    /// As `add`, but false only for a repetition that is not allowed.
    bool mark(const Field& field, const jsonplug_direct_reading& reading) noexcept {
        return add(field) || allows_repeating(field, reading);
    }

    /// Whether the field with this index has been read.
    bool has(std::size_t index) const noexcept {
        return (words_[word_of(index)] >> (index % 64U) & 1U) != 0;
    }

    /// Ends a record: restores each field that was not read. False if one of them is required.
    [[gnu::always_inline]] bool restore_missing(const Node& node, void* record) const noexcept {
        const std::size_t count = Capacity > 64 ? node.field_count : Capacity;
        for (std::size_t first = 0; first < count; first += 64) {
            std::uint64_t missing = ~words_[word_of(first)] & node.all_fields;
            for (; missing != 0; missing &= missing - 1) {
                const std::size_t index = first + static_cast<unsigned>(std::countr_zero(missing));
                if (index < node.field_count && !restore(node.fields[index], record)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    // A constant index lets the single word live in a register.
    static std::size_t word_of(std::size_t index) noexcept {
        return Capacity > 64 ? index / 64 : 0;
    }

    std::array<std::uint64_t, Capacity / 64> words_{};
};

/// For an Op::record, and for a record of any width.
using NarrowPresence = Presence<most_narrow_fields>;
using WidePresence = Presence<most_fields>;

} // namespace jsonplug::sdk::direct
