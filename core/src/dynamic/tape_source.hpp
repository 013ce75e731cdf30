#pragma once

#include "text/digits.hpp"
#include "text/numbers.hpp"
#include "text/untyped.hpp"

#include <jsonplug/codec/tokens.hpp>
#include <jsonplug/codec/utf8_check.hpp>

namespace jsonplug::detail {

/// A tape as a TokenSource. The end of a container has the position of its count.
class TapeSource {
public:
    using At = const Word*;
    struct Scope {
        TapeNode container;
        std::size_t left;
    };
    static constexpr bool pads_text = true;

    TapeSource(TapeNode root, std::uint32_t max_depth) noexcept
        : first_(root.words()), end_(root.next().words()), max_depth_(max_depth) {}

    std::size_t offset_of(At at) const noexcept { return static_cast<std::size_t>(at - first_); }
    std::size_t bytes_left(At at) const noexcept {
        return static_cast<std::size_t>(end_ - at) * sizeof(Word);
    }

    static Token peek(At at) noexcept {
        using enum Token;
        static constexpr std::array tokens{null,  boolean, boolean, number, number, number,
                                           array, object,  string,  string, number, other,
                                           other, other,   other,   other,  number, other};
        const unsigned kind = TapeNode(at).kind();
        return kind != node::item ? tokens[kind] : token_of(TapeNode(at).item());
    }

    static Token usual_token(At at) {
        std::string digits;
        return token_of(usual_item(TapeNode(at).item().view(), digits));
    }

    JSONPLUG_ALWAYS_INLINE static At read_item(At at, Item& item) noexcept {
        const TapeNode value(at);
        item = value.item();
        return value.has(node::cut) && !value.is_container() ? nullptr : value.next().words();
    }
    static At read_key_item(At at, Item& item) noexcept { return read_item(at, item); }
    static unsigned kind_of_key(At at) noexcept {
        return is(at, node::integer_key) ? node::integer_key : node::string;
    }

    static bool is_null(At at) noexcept { return is(at, node::null); }
    static At read_null(At at) noexcept { return at + 1; }

    static At read_boolean(At at, bool& value) noexcept {
        value = is(at, node::true_value);
        return value || is(at, node::false_value) ? at + 1 : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static At read_integer(At at, Integer& value) noexcept {
        if (is(at, node::int64)) [[likely]] {
            value = Integer::of(TapeNode(at).int64());
        } else if (is(at, node::uint64)) {
            value = {at[1], false};
        } else {
            return is(at, node::item) ? read_untyped_integer(at, value) : nullptr;
        }
        return at + 2;
    }

    /// Core has the rules for the rare numbers.
    template <class Real> JSONPLUG_ALWAYS_INLINE static At read_real(At at, Real& value) noexcept {
        if (is(at, node::int64)) {
            value = static_cast<Real>(TapeNode(at).int64());
            return at + 2;
        }
        const double real = is(at, node::real) ? TapeNode(at).real() : HUGE_VAL;
        value = static_cast<Real>(real);
        return std::isfinite(real) && (std::is_same_v<Real, double> || !may_round_twice(real))
                   ? at + 2
                   : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static At read_string(At at, std::string_view& text) noexcept {
        text = TapeNode(at).text();
        return is(at, node::string) ? TapeNode(at).next().words()
               : is(at, node::item) ? read_untyped(at, text)
                                    : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static At read_key(At at, std::string_view& key) noexcept {
        key = TapeNode(at).text();
        return is(at, node::string) || is(at, node::integer_key) ? TapeNode(at).next().words()
                                                                 : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static bool match_key(At& at, const Node& /*record*/,
                                                 const Field*& field) noexcept {
        const TapeNode key(at);
        // With the field's size, the way to the value need not wait for the tape.
        if (const std::size_t size = field->plain_size; size != 0) [[likely]] {
            const bool matches = is(at, node::string) && key.text().size() == size &&
                                 has_same_start(key.text().data(), field->plain_name(), size);
            at += matches ? 1 + words_for(size) : 0;
            return matches;
        }
        return false;
    }

    static At skip(At at, std::uint32_t /*depth*/) noexcept {
        return TapeNode(at).has(node::cut) ? nullptr : TapeNode(at).next().words();
    }

    JSONPLUG_ALWAYS_INLINE At open(At at, Container kind, Scope& scope,
                                   std::uint32_t depth) const noexcept {
        if (!is(at, kind == Container::array ? node::array : node::object) || depth >= max_depth_) {
            return nullptr;
        }
        scope = {TapeNode(at), TapeNode(at).count()};
        return at + (scope.left != 0 ? 2 : 1);
    }

    static bool is_empty(At /*at*/, Container /*kind*/, Scope& scope) noexcept {
        return scope.left == 0;
    }

    JSONPLUG_ALWAYS_INLINE static bool has_next(At& at, Container /*kind*/, Scope& scope,
                                                std::uint32_t /*depth*/) noexcept {
        if (--scope.left == 0) {
            at = scope.container.words() + 1;
        }
        return scope.left != 0;
    }

    static At close(At /*at*/, Container /*kind*/, Scope& scope, std::uint32_t /*depth*/) noexcept {
        return scope.container.next().words();
    }

private:
    static bool is(At at, unsigned kind) noexcept { return TapeNode(at).kind() == kind; }

    static Token token_of(const Item& item) noexcept {
        return item.kind == JSONPLUG_ITEM_UNTYPED   ? Token::untyped
               : item.kind == JSONPLUG_ITEM_TEXT    ? Token::string
               : item.kind == JSONPLUG_ITEM_BOOLEAN ? Token::boolean
               : item.is_number()                   ? Token::number
                                                    : Token::other;
    }

    JSONPLUG_NOINLINE static At read_untyped(At at, std::string_view& text) noexcept {
        const Item item = TapeNode(at).item();
        text = item.view();
        return item.kind == JSONPLUG_ITEM_UNTYPED ? TapeNode(at).next().words() : nullptr;
    }

    /// Only plain digits. Core has the rules for the other ways to write an integer.
    JSONPLUG_NOINLINE static At read_untyped_integer(At at, Integer& value) noexcept {
        std::string_view text;
        at = read_untyped(at, text);
        if (std::uint64_t natural = 0; at != nullptr && read_short_natural(text, natural) &&
                                       (text[0] != '0' || text.size() == 1)) {
            value = {natural, false};
            return at;
        }
        if (at == nullptr || text.size() > 20 || !is_integer_text(text)) {
            return nullptr;
        }
        const std::optional<Integer> integer = classify_number(text).as_integer();
        value = integer.value_or(Integer{});
        return integer ? at : nullptr;
    }

    At first_;
    At end_;
    std::uint32_t max_depth_;
};

} // namespace jsonplug::detail
