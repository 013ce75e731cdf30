#pragma once

#include <jsonplug/sdk/direct/numbers.hpp>

#include <concepts>
#include <cstdint>
#include <string_view>

// What a plugin gives to the plan reader and the plan writer: a source and a sink of tokens.
//
// Positions travel by value, so that they stay in registers. A function takes the position of a
// token and answers the one after it, or null to stop; it is never given null. No function throws.
// `depth` is the number of arrays and objects that are open around a value.
namespace jsonplug::sdk::direct {

/// The two kinds of value that hold others. Each stands for its opening bracket in JSON.
enum class Container : char { array = '[', object = '{' };

/// The bracket that closes a container in JSON.
constexpr char closing_bracket(Container container) noexcept {
    return container == Container::array ? ']' : '}';
}

/// The tokens of one document. It checks the syntax of all that it passes, UTF-8 and the depth.
///
/// `At` is a pointer, or a small struct that is made from and compared with `nullptr`. The reader
/// looks ahead, and so may come back to any position. `Scope` is the state of one open container,
/// such as the number of members left; the reader keeps it, and may copy it with a position.
///
/// These members are optional. Without one, such a value is handed back, or else the read stops.
///
///     /// The bytes between two positions. It lets the reader hand values back to core.
///     std::string_view bytes_between(At first, At end);
///     /// A number that grows through the document. Variants by shape may need it.
///     std::size_t offset_of(At);
///     /// How much of the document follows. It lets the reader guess a long list's size.
///     std::size_t bytes_left(At);
///     /// Any value as JSON text, for a `RawJson`.
///     At read_raw(At, std::string_view& json, std::uint32_t depth);
///     /// Reads into a `Document` (Op::document) or a `Value` (Op::dynamic).
///     At read_dynamic(At, const Node&, void* object, std::uint32_t depth);
///     /// Reads a Token::other into a text that has a `form`. See Dialect::forms.
///     At read_form(At, const jsonplug_type&, void* object);
///
/// And these are short cuts.
///
///     /// For a string that holds nothing but an integer. It may always answer null.
///     At read_quoted_integer(At, Integer&);
///     /// From an array's element on, it gives `take` integers without a sign for as long as it
///     /// likes and that answers true, but never the last element. It answers the first element
///     /// that was not taken.
///     At read_naturals(At, Scope&, bool take(std::uint64_t));
template <class Source>
concept TokenSource =
    requires(Source& source, typename Source::At at, typename Source::Scope& scope, Container kind,
             std::uint32_t depth, bool& truth, Integer& integer, float& single, double& real,
             std::string_view& text, const Node& record, const Field*& field) {
        // Whether JSONPLUG_TEXT_PADDING bytes can be read where any string or key starts.
        { Source::pads_text } -> std::convertible_to<bool>;

        // What the value looks like from its start. That need not check anything.
        { source.peek(at) } -> std::same_as<Token>;
        { source.is_null(at) } -> std::same_as<bool>;

        // Only where `is_null` said so.
        at = source.read_null(at);
        at = source.read_boolean(at, truth);
        // Only a number that is written as an integer, and whose magnitude has 64 bits at most.
        at = source.read_integer(at, integer);
        // Any number, correctly rounded and finite.
        at = source.read_real(at, single);
        at = source.read_real(at, real);
        // Unescaped. The text lasts until the next string or key is read.
        at = source.read_string(at, text);
        at = source.skip(at, depth);

        // A container is `open`, `is_empty`, then `has_next` after each value, and `close`.
        // `depth` is the container's own. After a fault `has_next` is false and `close` stops.
        at = source.open(at, kind, scope, depth);
        { source.is_empty(at, kind, scope) } -> std::same_as<bool>;
        { source.has_next(at, kind, scope, depth) } -> std::same_as<bool>; // Moves `at`.
        at = source.close(at, kind, scope, depth);

        // Answers the member's value. An integer key is given as its digits.
        at = source.read_key(at, text);
        // A short cut, which may always answer false. `field` comes as the one that is expected,
        // or as the record's end mark. True: `field` has this key, and `at` moved to the value.
        { source.match_key(at, record, field) } -> std::same_as<bool>;
    };

/// Given as a container's count where that would take a pass of its own.
inline constexpr std::size_t unknown_count = SIZE_MAX;

/// Takes the tokens of one document. It refuses invalid UTF-8, and numbers that its format cannot
/// hold. The writer checks the depth.
///
/// `Out` is a pointer, or a small struct that is made from and compared with `nullptr`. `Scope` is
/// the state of one open container, such as the place of a count to be filled in.
///
/// These members are optional. Without one, such a value is handed back, or else the write stops.
///
///     /// Has core write the value.
///     Out hand_back(Out, const jsonplug_type&, const void* object, std::uint32_t depth);
///     /// Writes the text of a `RawJson`, which it must check.
///     Out raw(Out, std::string_view json, std::uint32_t depth);
///     /// Writes a `Document` (Op::document) or a `Value` (Op::dynamic).
///     Out dynamic(Out, const Node&, const void* object, std::uint32_t depth);
///     /// Writes a text that has a `form`. See Dialect::forms.
///     Out form(Out, const jsonplug_type&, const void* object);
///     /// In place of `integer` for a member, where the format depends on the member's width.
///     Out typed_integer(Out, Integer, const Node&);
///
/// And these are short cuts.
///
///     Out empty_array(Out);
///     Out quoted_integer(Out, Integer);
///     /// For an element of a list, whose length is harder to predict than a member's.
///     Out listed_integer(Out, Integer);
///     /// For doubles that lie side by side.
///     struct DoubleRun { DoubleRun(const void* first, std::size_t count); Out write_next(Out); };
template <class Sink>
concept TokenSink =
    requires(Sink& sink, typename Sink::Out out, typename Sink::Scope& scope, Container kind,
             std::uint32_t depth, std::size_t count, std::string_view text, const Node& record,
             const Field& field, const jsonplug_type& key_type) {
        // Whether the writer must count beforehand, and never give `unknown_count`.
        { Sink::needs_counts } -> std::convertible_to<bool>;

        out = sink.null(out);
        out = sink.boolean(out, true);
        out = sink.integer(out, Integer{});
        out = sink.real(out, 0.0F);
        out = sink.real(out, 0.0);
        out = sink.string(out, text);

        // Inside, each value comes after one of the next three, and before `end_value`.
        out = sink.open(out, kind, scope, count, depth);
        out = sink.begin_element(out, scope);
        // The key is in `field.prefix`, as Dialect::encode_key made it.
        out = sink.field_key(out, scope, record, field);
        // The text of a key whose type is an integer is its digits.
        out = sink.map_key(out, scope, key_type, text);
        out = sink.end_value(out, scope);
        out = sink.close(out, kind, scope);
    };

} // namespace jsonplug::sdk::direct
