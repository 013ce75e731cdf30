#include "types/planner.hpp"

#include <map>

// What can be worked out beforehand about a choice that has no tag.
namespace jsonplug::detail {
namespace {

/// A set of tokens. Token::number stands for a real type, and one more bit for an integer type.
using Starts = unsigned;

constexpr Starts bit(Token token) noexcept {
    return 1U << static_cast<unsigned>(token);
}

constexpr Starts integer_bit = 2 * bit(Token::other);
constexpr Starts any_start = 2 * integer_bit - 1;
/// Forms that are read but never written. They do not make two alternatives overlap.
constexpr Starts list_for_bytes_bit = 2 * integer_bit;
constexpr Starts bytes_for_list_bit = 4 * integer_bit;

/// Types may refer to themselves without a container between. This ends such a search.
constexpr int most_wrappers = 16;

/// A set that has at least each token with which a value of the type can start.
Starts starts_of(const Node& type, int wrappers = 0) noexcept {
    if (type.is_quoted || type.is_late_bound || wrappers > most_wrappers) {
        return any_start;
    }
    switch (type.kind) {
    case Kind::null:
        return bit(Token::null);
    case Kind::boolean:
        return bit(Token::boolean);
    case Kind::integer:
    case Kind::real:
        return (type.kind == Kind::integer ? integer_bit : bit(Token::number)) |
               (plan_of(type).tick_numerator != 0 ? bit(Token::string) : 0);
    case Kind::text:
        return bit(Token::string) | bit(Token::other) |
               (is_byte_string(type) ? list_for_bytes_bit : 0);
    case Kind::nullable:
        return bit(Token::null) | starts_of(*type.inner, wrappers + 1);
    case Kind::list:
        return bit(Token::array) | (is_byte_list(type) ? bytes_for_list_bit : 0);
    case Kind::map:
    case Kind::record:
        return bit(type.is_positional ? Token::array : Token::object);
    case Kind::proxy:
        return starts_of(*type.inner, wrappers + 1);
    case Kind::choice: {
        Starts starts = 0;
        for (const Alternative& alternative : type.alternatives) {
            starts |= type.tagging == Tagging::as_key ? bit(Token::object)
                                                      : starts_of(*alternative.node, wrappers + 1);
        }
        return starts;
    }
    default:
        return any_start;
    }
}

void add(CandidatesByToken& candidates, Starts starts, Candidates alternatives) noexcept {
    starts |= (starts & integer_bit) != 0 ? bit(Token::number) : 0;
    constexpr Starts scalars = bit(Token::boolean) | bit(Token::number) | bit(Token::string);
    starts |= (starts & scalars) != 0 ? bit(Token::untyped) : 0;
    starts |= (starts & list_for_bytes_bit) != 0 ? bit(Token::array) : 0;
    starts |= (starts & bytes_for_list_bit) != 0 ? bit(Token::other) : 0;
    for (std::size_t token = 0; token < candidates.sets.size(); ++token) {
        candidates.sets[token] |= (starts >> token & 1U) != 0 ? alternatives : 0;
    }
}

/// What is left inside nullables and stand-ins.
const Node& innermost(const Node& type, int wrappers = 0) noexcept {
    const Node* const inner = wrapped_by(type);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes never go away.
    return inner != nullptr && wrappers < most_wrappers ? innermost(*inner, wrappers + 1) : type;
}

/// Fills in the keys of Shapes. It never rules out an alternative that is not a record.
class KeyFinder {
public:
    explicit KeyFinder(const Node& choice) : required_(choice.alternatives.size) {
        for (const Alternative& alternative : choice.alternatives) {
            add_alternative(innermost(*alternative.node), alternative.index);
        }
    }

    void finish(Planner& planner, Shapes& shapes) && {
        std::vector<KeyTable<ShapeKey>::Entry> entries;
        for (auto& [name, found] : keys_) {
            admit_strangers(found.key);
            found.key.constants = planner.keep_all(std::move(found.constants));
            entries.push_back({Key::of(name), &planner.keep(found.key)});
        }
        admit_strangers(shapes.other_key);
        shapes.keys = planner.keep_table<ShapeKey>(entries);
        shapes.required = planner.keep_all(std::move(required_));
    }

private:
    struct Found {
        ShapeKey key;
        std::vector<ShapeKey::Demand> constants;
    };

    /// Adds the alternatives that have no field with this key.
    void admit_strangers(ShapeKey& key) const noexcept {
        add(key.admitted, any_start, (taking_any_key_ | skipping_) & ~key.taken_by);
        key.taken_by |= taking_any_key_;
    }

    void add_alternative(const Node& type, std::size_t index) {
        const Candidates alternative = Candidates{1} << index;
        const bool is_plain_record =
            has_named_fields(type) && !type.ignores_case && !type.has_groups;
        if (!is_plain_record || type.inner != nullptr) {
            taking_any_key_ |= alternative;
        } else if (!type.refuses_unknown) {
            skipping_ |= alternative;
        }
        for (const Field& field : is_plain_record ? type.fields : Span<Field>()) {
            for (const std::string_view name : names_of(field)) {
                add_key(keys_[name], field, alternative);
            }
            if (field.is_required() && field.aliases.size == 0) {
                required_[index] |= bit_of(keys_[field.name.text].key);
            }
        }
    }

    /// Notes which values the alternative admits under this key.
    static void add_key(Found& found, const Field& field, Candidates alternative) {
        const bool is_of_its_type = field.role == Field::Role::value && !field.takes_null_as_absent;
        found.key.taken_by |= alternative;
        add(found.key.admitted, is_of_its_type ? starts_of(*field.node) : any_start, alternative);
        if (field.node->is_constant && field.node->kind == Kind::text) {
            found.constants.push_back({alternative, field.node->constant.view()});
        }
    }

    /// Keys beyond the 64th get 0, and so are not asked for.
    std::uint64_t bit_of(ShapeKey& key) noexcept {
        if (key.bit == 0) {
            key.bit = next_bit_;
            next_bit_ <<= 1U;
        }
        return key.bit;
    }

    std::map<std::string_view, Found> keys_;
    std::vector<std::uint64_t> required_;
    Candidates taking_any_key_ = 0;
    Candidates skipping_ = 0;
    std::uint64_t next_bit_ = 1;
};

void find_plain_numbers(const Node& choice, Shapes& shapes) {
    const Alternative* integer = nullptr;
    const Alternative* real = nullptr;
    for (const Alternative& alternative : choice.alternatives) {
        const Op op = alternative.node->read_op;
        if (op == Op::integer) {
            integer = integer != nullptr ? integer : &alternative;
        } else if (op == Op::real32 || op == Op::real64) {
            real = real != nullptr ? real : &alternative;
        } else if ((shapes.candidates[Token::number] >> alternative.index & 1U) != 0) {
            return;
        }
    }
    shapes.for_integers = integer;
    shapes.for_reals = real != nullptr && real->node->read_op == Op::real64 ? real : nullptr;
}

} // namespace

void find_shapes(Planner& planner, TypePlan& choice) {
    if (choice.kind != Kind::choice || choice.tagging != Tagging::none) {
        return;
    }
    Shapes& shapes = planner.keep(Shapes{});
    choice.shapes = &shapes;
    if (choice.alternatives.size > 64) {
        add(shapes.candidates, any_start, ~Candidates{0});
        shapes.overlap = true;
        return;
    }
    const bool may_try = !keeps_old_state(choice);
    Starts taken = 0;
    for (const Alternative& alternative : choice.alternatives) {
        const Node& type = *alternative.node;
        const Candidates self = Candidates{1} << alternative.index;
        add(shapes.candidates, starts_of(type), self);
        shapes.overlap |= (taken & starts_of(type) & any_start) != 0;
        taken |= starts_of(type);
        const auto runs_application_code = [](const Node& part) {
            return part.kind == Kind::proxy || part.check != nullptr;
        };
        const auto has_form = [](const Node& part) {
            return (part.kind == Kind::text && part.text.form != nullptr) || is_byte_list(part);
        };
        shapes.harmless |= may_try && !reaches(type, runs_application_code) ? self : 0;
        // A form in one alternative may be read as a plain text by any other.
        shapes.holds_forms |= reaches(type, has_form);
    }
    find_plain_numbers(choice, shapes);
    KeyFinder(choice).finish(planner, shapes);
}

} // namespace jsonplug::detail
