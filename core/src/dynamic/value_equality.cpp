// Comparing, ordering and hashing values of any depth.
#include "dynamic/key_hash.hpp"
#include "dynamic/value_pairs.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>
#include <array>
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

std::strong_ordering order_of_digits(std::string_view a, std::string_view b) noexcept {
    if (a.starts_with('-') != b.starts_with('-')) {
        return b.starts_with('-') <=> a.starts_with('-');
    }
    const auto magnitudes = a.size() != b.size() ? a.size() <=> b.size() : a <=> b;
    return a.starts_with('-') ? 0 <=> magnitudes : magnitudes;
}

/// By their exact values. A real is taken as its whole part, and then its fraction.
std::partial_ordering order_of_numbers(const Value::Storage& a, const Value::Storage& b) {
    if (std::holds_alternative<std::int64_t>(a) && std::holds_alternative<std::int64_t>(b)) {
        return std::get<std::int64_t>(a) <=> std::get<std::int64_t>(b);
    }
    const double* const real_a = std::get_if<double>(&a);
    const double* const real_b = std::get_if<double>(&b);
    if (real_a == nullptr && real_b == nullptr) {
        return order_of_digits(whole_digits(a), whole_digits(b));
    }
    if (real_a != nullptr && real_b != nullptr) {
        return *real_a <=> *real_b;
    }
    const double real = real_a != nullptr ? *real_a : *real_b;
    std::partial_ordering order = real <=> 0.0;
    if (std::isfinite(real)) {
        const double whole = std::trunc(real);
        order = order_of_digits(whole_digits(whole), whole_digits(real_a != nullptr ? b : a));
        order = std::is_eq(order) ? real <=> whole : order;
    }
    return real_a != nullptr ? order : 0 <=> order;
}

/// Two containers of one kind are level.
std::partial_ordering order_on_top(const Value& a, const Value& b) {
    if (a.is_number() && b.is_number()) {
        return order_of_numbers(a.storage(), b.storage());
    }
    if (a.kind() != b.kind()) {
        using enum Value::Kind;
        static constexpr std::array kinds{null, boolean, integer, real, object, array, string};
        return std::ranges::find(kinds, a.kind()) <=> std::ranges::find(kinds, b.kind());
    }
    if (a.is_string()) {
        return a.string() <=> b.string();
    }
    return a.is_bool() ? std::get<bool>(a.storage()) <=> std::get<bool>(b.storage())
                       : std::strong_ordering::equal;
}

/// Two containers need only have one kind and one size.
bool equal_on_top(const Value& a, const Value& b) {
    if (a.storage().index() != b.storage().index()) {
        return std::is_eq(order_on_top(a, b));
    }
    return a.is_structured() ? a.size() == b.size() : a.storage() == b.storage();
}

/// An array's elements, or an object's members in the order of their keys.
class OrderedChildren {
public:
    explicit OrderedChildren(const Value& container) : container_(&container) {
        if (container.is_object()) {
            for (const Member& member : container.object()) {
                members_.push_back(&member);
            }
            std::ranges::sort(members_, {}, &Member::key);
        }
    }

    std::size_t size() const { return container_->size(); }
    std::string_view key(std::size_t i) const noexcept {
        return members_.empty() ? std::string_view() : members_[i]->key;
    }
    const Value& value(std::size_t i) const noexcept {
        return members_.empty() ? child_at(*container_, i) : members_[i]->value;
    }

private:
    const Value* container_;
    std::vector<const Member*> members_;
};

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

std::partial_ordering Value::operator<=>(const Value& other) const {
    struct Level {
        OrderedChildren a;
        OrderedChildren b;
        std::size_t next = 0;
    };
    std::vector<Level> levels;
    const auto enter = [&](const Value& a, const Value& b) {
        const std::partial_ordering order = order_on_top(a, b);
        if (std::is_eq(order) && a.is_structured()) {
            levels.push_back({OrderedChildren(a), OrderedChildren(b)});
        }
        return order;
    };
    std::partial_ordering order = enter(*this, other);
    while (std::is_eq(order) && !levels.empty()) {
        auto& [a, b, next] = levels.back();
        if (const std::size_t i = next++; i == std::min(a.size(), b.size())) {
            order = a.size() <=> b.size();
            levels.pop_back();
        } else {
            order = a.key(i) != b.key(i) ? a.key(i) <=> b.key(i) : enter(a.value(i), b.value(i));
        }
    }
    return order;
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
