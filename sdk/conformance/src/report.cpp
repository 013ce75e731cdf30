#include "verdict.hpp"

#include <iomanip>
#include <ostream>

namespace jsonplug::conformance {

std::string printable(std::string_view text) {
    constexpr std::size_t longest = 160;
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string shown;
    for (const char c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && byte <= '~') {
            shown += c;
        } else {
            shown += {'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
        }
    }
    if (text.size() > longest) {
        shown += "... (" + std::to_string(text.size()) + " bytes)";
    }
    return shown;
}

std::string_view advice_for(Fault fault) noexcept {
    switch (fault) {
    case Fault::none:
        break;
    case Fault::crash:
        return "Run `jsonplug format --backend NAME` on this input under a debugger or a "
               "sanitizer. For deep input, return as soon as the sink says stop.";
    case Fault::hang:
        return "Look for a loop that does not move on at this input, or at the end of the input.";
    case Fault::outside_input:
        return "The input is read-only, and has no padding and no closing NUL. Pass its size to "
               "the library, or copy it (sdk::PaddedCopy).";
    case Fault::own_failure:
        return "Catch the library's parse errors and answer `rejected`. JSONPLUG_FAILED and "
               "exceptions are for the plugin's own faults.";
    case Fault::accepts_trailing_text:
        return "Check what the library left unread with jsonplug_is_blank(). Some libraries take "
               "a NUL byte for the end of the input.";
    case Fault::accepts_bad_text:
        return "Check each unescaped string and key with jsonplug_is_utf8(), and refuse lone "
               "surrogates.";
    case Fault::accepts_bad_syntax:
        return "Switch off the library's extensions, and check skipped values too. See "
               "jsonplug_is_number() and jsonplug_starts_with_mark().";
    case Fault::accepts_too_deep:
        return "The sink cannot see into a skipped value: compare its depth with max_depth, "
               "counting empty arrays and objects too.";
    case Fault::rejects_valid:
        return "Read all of RFC 8259, and raise the library's depth limit to max_depth. For a "
               "number that is out of range, answer `declined`.";
    case Fault::unfair_decline:
        return "Decline only for a number past 64-bit integers or doubles, a float midpoint, a "
               "NUL in a key, raw JSON in a writer, or a size past the library's cap.";
    case Fault::wrong_number:
        return "Send the number's text with the `number` event, and core converts it exactly. "
               "Without the text, decline what the library cannot hold.";
    case Fault::wrong_text:
        return "Send strings and keys unescaped, as UTF-8, with their size: they may contain NUL.";
    case Fault::wrong_events:
        return "Send every token once, in document order, repeated keys too. Send `skipped` only "
               "after a key was answered with JSONPLUG_SKIP.";
    case Fault::ignores_stop:
        return "After an event answers stop, send nothing more and answer `rejected`. The state "
               "must then be fit for the next document.";
    case Fault::shared_state:
        return "Keep parsers and buffers in the state, not in static or thread-local variables.";
    case Fault::wrong_output:
        return "Write compact JSON that reads back equal in any locale. A real keeps all digits, "
               "its sign and a fraction or exponent (sdk::RealText); raw JSON is copied as it is.";
    case Fault::outside_output:
        return "Write through jsonplug_append(), or call jsonplug_reserve() and then read the "
               "cursor again. Stop when either answers false.";
    case Fault::wrong_typed_result:
        return "Results must equal those of `builtin`. In `direct`, return false on anything "
               "unusual, and core reads the document itself.";
    case Fault::idle_direct:
        return "`direct` should itself read records of numbers, strings and lists; else leave "
               "the extension out.";
    }
    return {};
}

std::string_view format_advice_for(Fault fault) noexcept {
    switch (fault) {
    case Fault::crash:
        return "Run `jsonplug-sdk check` on a build with a sanitizer. Check each size against the "
               "bytes that remain, and do not recurse without giving core an item.";
    case Fault::outside_input:
        return "The input is read-only and has no padding. Check each size against the bytes "
               "that remain before using it.";
    case Fault::own_failure:
        return "Give Item::fault for malformed input, and `refuse` what the format cannot hold. "
               "JSONPLUG_FAILED and exceptions are for the plugin's own faults.";
    case Fault::accepts_trailing_text:
        return "Refuse any byte after the document.";
    case Fault::accepts_bad_syntax:
        return "Refuse a document that is cut off, wherever the cut is.";
    case Fault::accepts_too_deep:
        return "Give core each array and object, and stop when it says so.";
    case Fault::rejects_valid:
        return "Refuse only an integer past 63 bits, a NUL in a key, or a time that is finer "
               "than a millisecond. Decode all that the encoder writes.";
    case Fault::wrong_events:
        return "Decode each item as it was encoded. An encoder must refuse what it cannot keep "
               "exactly.";
    case Fault::outside_output:
        return "Write no more than `item_room` bytes and the item's text. In C, call "
               "jsonplug_reserve() first, and stop when it answers false.";
    default:
        return advice_for(fault);
    }
}

std::ostream& operator<<(std::ostream& out, const Report& report) {
    out << "Plugin " << report.plugin << "\n\n";
    for (const CheckResult& check : report.checks) {
        const bool ran = check.left_out.empty();
        const char* state = !ran ? "-" : check.failed > 0 ? "FAILED" : "ok";
        out << "  " << std::left << std::setw(8) << state << std::setw(14) << check.name
            << std::right;
        if (!ran) {
            out << "not run: " << check.left_out << '\n';
        } else if (check.failed > 0) {
            out << check.failed << " of the " << check.cases << " cases tried\n";
        } else {
            out << check.cases << " cases\n";
        }
    }
    if (!report.declines.empty()) {
        out << "\nDeclined, with a fair reason:\n";
    }
    for (const Decline& decline : report.declines) {
        out << "  " << decline.reason << ": " << decline.count << " cases, such as "
            << printable(decline.smallest_input) << '\n';
    }
    for (const Failure& failure : report.failures) {
        out << "\nFailure in \"" << failure.check << "\": " << failure.problem
            << "\n  input: " << (failure.input.empty() ? "(empty)" : printable(failure.input))
            << "\n  fix:   " << failure.advice << '\n';
    }
    return out << '\n' << (report.passed() ? "PASSED" : "FAILED") << '\n';
}

} // namespace jsonplug::conformance
