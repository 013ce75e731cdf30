// Comparing, ordering and hashing values of any depth.
#include "dynamic/key_hash.hpp"
#include "dynamic/value_pairs.hpp"
#include "text/numbers.hpp"

#include <jsonplug/value.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace jsonplug {
namespace {

using detail::child_at;

/// A double stands for its shortest digits, unless it is whole: 2^63 is that very integer.
Decimal decimal_of(const Value::Storage& number) {
    if (const auto* real = std::get_if<double>(&number)) {
        char digits[320];
        return {
            {digits,
             *real == std::trunc(*real)
                 ? std::to_chars(digits, std::end(digits), *real, std::chars_format::fixed, 0).ptr
                 : std::to_chars(digits, std::end(digits), *real).ptr}};
    }
    if (const auto* big = std::get_if<BigInteger>(&number)) {
        return {big->digits};
    }
    if (const auto* integer = std::get_if<std::int64_t>(&number)) {
        return {std::to_string(*integer)};
    }
    const auto* natural = std::get_if<std::uint64_t>(&number);
    return natural != nullptr ? Decimal{std::to_string(*natural)} : std::get<Decimal>(number);
}

std::partial_ordering order_of_numbers(const Value::Storage& a, const Value::Storage& b) {
    if (std::holds_alternative<std::int64_t>(a) && std::holds_alternative<std::int64_t>(b)) {
        return std::get<std::int64_t>(a) <=> std::get<std::int64_t>(b);
    }
    const double real_a = std::holds_alternative<double>(a) ? std::get<double>(a) : 0;
    const double real_b = std::holds_alternative<double>(b) ? std::get<double>(b) : 0;
    const bool are_doubles = std::holds_alternative<double>(a) && std::holds_alternative<double>(b);
    return are_doubles || !std::isfinite(real_a) || !std::isfinite(real_b)
               ? real_a <=> real_b
               : decimal_of(a) <=> decimal_of(b);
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
        const Decimal decimal = decimal_of(storage);
        const detail::ExactNumber exact(decimal.digits);
        std::string digits = exact.is_negative() ? "-" : "";
        for (std::size_t i = 0; i < exact.count(); ++i) {
            digits += exact[i];
        }
        return hash_of_pair(static_cast<std::uint64_t>(exact.point()), detail::key_hash(digits));
    }
    const std::uint64_t content = value.is_string() ? detail::key_hash(value.string())
                                  : value.is_bool() && std::get<bool>(storage) ? 1
                                                                               : 0;
    return hash_of_pair(storage.index(), content);
}

} // namespace

std::weak_ordering Decimal::operator<=>(const Decimal& other) const noexcept {
    const bool is_number = detail::is_number(digits);
    if (is_number != detail::is_number(other.digits)) {
        return is_number ? std::weak_ordering::less : std::weak_ordering::greater;
    }
    return is_number ? detail::ExactNumber(digits) <=> detail::ExactNumber(other.digits)
                     : digits <=> other.digits;
}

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
