// Comparing and hashing values of any depth.
#include "dynamic/key_hash.hpp"
#include "dynamic/value_pairs.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace jsonplug {
namespace {

using detail::child_at;

/// The exact digits of a whole number, or nothing.
std::string whole_digits(const Value::Storage& number) {
    if (const auto* real = std::get_if<double>(&number)) {
        if (!std::isfinite(*real) || *real != std::trunc(*real)) {
            return {};
        }
        char digits[320];
        const double unsigned_zero = *real + 0.0;
        return {digits,
                std::to_chars(digits, std::end(digits), unsigned_zero, std::chars_format::fixed, 0)
                    .ptr};
    }
    if (const auto* big = std::get_if<BigInteger>(&number)) {
        return big->digits;
    }
    const auto* integer = std::get_if<std::int64_t>(&number);
    return integer != nullptr ? std::to_string(*integer)
                              : std::to_string(std::get<std::uint64_t>(number));
}

/// Two containers need only have one kind and one size.
bool equal_on_top(const Value& a, const Value& b) {
    if (a.storage().index() != b.storage().index()) {
        return a.is_number() && b.is_number() &&
               whole_digits(a.storage()) == whole_digits(b.storage());
    }
    return a.is_structured() ? a.size() == b.size() : a.storage() == b.storage();
}

/// Two containers need only have one kind.
bool identical_on_top(const Value& a, const Value& b) {
    if (a.storage().index() != b.storage().index()) {
        return false;
    }
    if (const auto* real = std::get_if<double>(&a.storage())) {
        return std::bit_cast<std::uint64_t>(*real) ==
               std::bit_cast<std::uint64_t>(std::get<double>(b.storage()));
    }
    return a.is_structured() || a.storage() == b.storage();
}

std::uint64_t hash_of_pair(std::uint64_t first, std::uint64_t second) noexcept {
    const std::uint64_t words[] = {first, second};
    return detail::key_hash({reinterpret_cast<const char*>(words), sizeof words});
}

/// A container counts by its kind alone.
std::uint64_t hash_on_top(const Value& value) {
    const Value::Storage& storage = value.storage();
    if (value.is_number()) {
        const std::string digits = whole_digits(storage);
        const auto* real = std::get_if<double>(&storage);
        return digits.empty() && real != nullptr ? std::bit_cast<std::uint64_t>(*real)
                                                 : detail::key_hash(digits);
    }
    const std::uint64_t content = value.is_string() ? detail::key_hash(value.string())
                                  : value.is_bool() && std::get<bool>(storage) ? 1
                                                                               : 0;
    return hash_of_pair(storage.index(), content);
}

} // namespace

bool Value::operator==(const Value& other) const {
    std::vector<std::pair<const Value*, const Value*>> containers;
    const auto may_be_equal = [&](const Value& a, const Value& b) {
        if (a.is_structured()) {
            containers.emplace_back(&a, &b);
        }
        return equal_on_top(a, b);
    };
    bool equal = may_be_equal(*this, other);
    while (equal && !containers.empty()) {
        const auto [a, b] = containers.back();
        containers.pop_back();
        equal = a->is_array()
                    ? std::ranges::equal(a->array(), b->array(), may_be_equal)
                    : std::ranges::all_of(a->object(), [&, b = b](const Member& member) {
                          const Value* counterpart = b->object().find(member.key);
                          return counterpart != nullptr && may_be_equal(member.value, *counterpart);
                      });
    }
    return equal;
}

std::optional<std::string> first_difference(const Value& a, const Value& b) {
    detail::ValuePairs pairs(a, b);
    while (!pairs.empty()) {
        const auto [left, right] = pairs.next();
        if (left == nullptr || !identical_on_top(*left, *right)) {
            return pairs.path();
        }
        if (left->is_primitive()) {
            continue;
        }
        std::size_t paired = 0;
        while (paired < std::min(left->size(), right->size()) &&
               (left->is_array() ||
                left->object().begin()[paired].key == right->object().begin()[paired].key)) {
            ++paired;
        }
        // An empty pair stands for a child that has no counterpart.
        if (paired < std::max(left->size(), right->size())) {
            pairs.add({}, paired < left->size() ? *left : *right, paired);
        }
        for (std::size_t i = paired; i-- > 0;) {
            pairs.add({&child_at(*left, i), &child_at(*right, i)}, *left, i);
        }
    }
    return std::nullopt;
}

} // namespace jsonplug

/// The sum over all parts, each hashed with its path, so that the order of keys does not matter.
std::size_t std::hash<jsonplug::Value>::operator()(const jsonplug::Value& value) const {
    using namespace jsonplug;
    std::vector<std::pair<const Value*, std::uint64_t>> containers;
    std::uint64_t sum = 0;
    const auto add = [&](const Value& part, std::uint64_t path) {
        const std::uint64_t own = hash_of_pair(path, hash_on_top(part));
        sum += own;
        if (part.is_structured()) {
            containers.emplace_back(&part, own);
        }
    };
    add(value, 0);
    while (!containers.empty()) {
        const auto [container, path] = containers.back();
        containers.pop_back();
        std::uint64_t index = 0;
        for (auto child = container->begin(); child != container->end(); ++child, ++index) {
            add(*child,
                hash_of_pair(path, container->is_object() ? detail::key_hash(child.key()) : index));
        }
    }
    return sum;
}
