#pragma once

#include <jsonplug/codec/call.hpp>

#include <concepts>

// What the reader reads from and the writer writes to: a source and a sink of tokens.
//
// Positions travel by value, so that they stay in registers. A function takes the position of a
// token and returns the one after it, or null to stop; it is never given null. `depth` is the
// number of arrays and objects that are open around a value. What a function throws is the plugin's
// fault.
namespace jsonplug::codec {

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
/// These members are optional.
///
///     /// The value in the data model; of an array or object, its start. After a failure the item
///     /// is what was wrong.
///     At read_item(At, Item&);
///     /// For a source with more than JSON: any key in the same way, and the low half of its
///     /// head on a tape: node::string or node::integer_key, with any mark.
///     At read_key_item(At, Item&);
///     unsigned kind_of_key(At);
///     /// The format's own bytes of a foreign value, if it can write those again.
///     std::string_view bytes_between(At first, At end);
///     /// For Token::untyped, which `read_string` also takes: the token that it is in a Value.
///     Token usual_token(At);
///     /// The JSON text between two positions, for a `RawJson`.
///     std::string_view json_between(At first, At end);
///
/// And these are short cuts.
///
///     /// Passes any value. It may always stop, if the source has `read_key_item`.
///     At skip(At, std::uint32_t depth);
///     /// How much of the document follows. It lets the reader guess a long list's size.
///     std::size_t bytes_left(At);
///     /// Puts any value on a tape.
///     At copy(At, const TapeFiller&, std::uint32_t depth);
///     /// For a string or key that has no mark. It may always return null.
///     At read_short_text(At, std::string_view&);
///     /// For a string that holds nothing but an integer. It may always return null.
///     At read_quoted_integer(At, Integer&);
///     /// For a source that reads a copy: the string that it has read between two positions, where
///     /// it stands in the input. It may always return the text that it is given.
///     std::string_view text_in_input(At first, At end, std::string_view);
///     /// From an array's element on, it gives `take` integers without a sign for as long as it
///     /// likes and that returns true, but never the last element. It returns the first element
///     /// that was not taken.
///     At read_naturals(At, Scope&, bool take(std::uint64_t));
template <class Source>
concept TokenSource =
    requires(Source& source, typename Source::At at, typename Source::Scope& scope, Container kind,
             std::uint32_t depth, bool& truth, Integer& integer, float& single, double& real,
             std::string_view& text, const Node& record, const Field*& field) {
        // Whether `text_padding` bytes can be read where any string or key starts.
        { Source::pads_text } -> std::convertible_to<bool>;
        // A number that grows through the document. Errors give it as their offset.
        { source.offset_of(at) } -> std::convertible_to<std::size_t>;

        // What the value looks like from its start. That need not check anything.
        { source.peek(at) } -> std::same_as<Token>;
        { source.is_null(at) } -> std::same_as<bool>;
        // Only where `is_null` said so.
        at = source.read_null(at);
        at = source.read_boolean(at, truth);
        // Only a number that is written as an integer, and whose magnitude has 64 bits at most.
        at = source.read_integer(at, integer);
        // Any number, correctly rounded and finite. With `json_between`, -0 must keep its sign.
        at = source.read_real(at, single);
        at = source.read_real(at, real);
        // Unescaped. The text lasts until the next string or key is read.
        at = source.read_string(at, text);

        // A container is `open`, `is_empty`, then `has_next` after each value, and `close`.
        // `depth` is the container's own. After a fault `has_next` is false and `close` stops.
        at = source.open(at, kind, scope, depth);
        { source.is_empty(at, kind, scope) } -> std::same_as<bool>;
        { source.has_next(at, kind, scope, depth) } -> std::same_as<bool>; // Moves `at`.
        at = source.close(at, kind, scope, depth);

        // Returns the member's value. An integer key is given as its digits.
        at = source.read_key(at, text);
        // A short cut, which may always return false. `field` comes as the one that is expected,
        // or as the record's end mark. True: `field` has this key, and `at` moved to the value.
        { source.match_key(at, record, field) } -> std::same_as<bool>;
    };

/// Given as a container's count where that would take a pass of its own.
inline constexpr std::size_t unknown_count = SIZE_MAX;

/// Takes the tokens of one document. It refuses invalid UTF-8, and numbers that its format cannot
/// hold. The writer checks the depth, and core words why the sink stopped.
///
/// `Out` is a pointer, or a small struct that is made from and compared with `nullptr`. `Scope` is
/// the state of one open container, such as the place of a count to be filled in.
///
/// A sink for JSON has the first of these, and one for another format the second.
///
///     /// Writes a value's JSON text as it is, and checks it.
///     Out raw(Out, std::string_view json, std::uint32_t depth);
///     /// Writes a wide or big integer, or a value in one of the call's `forms`.
///     Out item(Out, const Item&);
///
/// The second may also have this.
///
///     /// Comes before a value or a key that has an Item::mark.
///     Out mark(Out, std::uint8_t);
///
/// These are short cuts.
///
///     /// For a field that has a `plain_size`.
///     Out plain_key(Out, Scope&, const Field&);
///     /// For compact JSON: writes the step's text, and makes room for a value.
///     char* step(char* out, const Step&);
///     Out empty_array(Out);
///     Out quoted_integer(Out, Integer);
///     /// For an element of a list, whose length is harder to predict than a member's.
///     Out listed_integer(Out, Integer);
///     /// For bytes as base64.
///     Out base64(Out, std::string_view bytes);
///     /// For a string on a tape, which is padded and may be known to be plain.
///     Out tape_string(Out, TapeNode);
///     Out tape_key(Out, TapeNode);
///     /// For a real on a tape, where a call for each costs more than the code.
///     Out tape_real(Out, double);
///     /// For doubles that lie side by side.
///     struct DoubleRun { DoubleRun(const void* first, std::size_t count); Out write_next(Out); };
template <class Sink>
concept TokenSink = requires(Sink& sink, typename Sink::Out out, typename Sink::Scope& scope,
                             Container kind, std::uint32_t depth, std::size_t count,
                             std::string_view text, const Field& field, bool is_integer) {
    out = sink.null(out);
    out = sink.boolean(out, true);
    out = sink.integer(out, Integer{});
    out = sink.real(out, 0.0F);
    out = sink.real(out, 0.0);
    out = sink.string(out, text);

    // Inside, each value comes after one of the next three, and before `end_value`.
    out = sink.open(out, kind, scope, count, depth);
    out = sink.begin_element(out, scope);
    out = sink.field_key(out, scope, field);
    // The text of a key whose type is an integer is its digits.
    out = sink.map_key(out, scope, text, is_integer);
    out = sink.end_value(out, scope);
    out = sink.close(out, kind, scope);
};

} // namespace jsonplug::codec
