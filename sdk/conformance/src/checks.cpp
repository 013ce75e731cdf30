#include "checks.hpp"

#include <jsonplug/sdk/text.h>

#include <algorithm>
#include <array>
#include <thread>

namespace jsonplug::conformance {
namespace {

using Kind = Event::Kind;

Verdict own_failure(jsonplug_status status, const std::string& message) {
    return {Fault::own_failure, status == JSONPLUG_FAILED
                                    ? "the plugin failed: " + printable(message)
                                    : "the plugin gave the status " + std::to_string(status)};
}

bool is_answer(jsonplug_status status) {
    return status == JSONPLUG_OK || status == JSONPLUG_REJECTED || status == JSONPLUG_DECLINED;
}

Verdict false_accept(std::string_view text, const Error& error) {
    Fault fault = Fault::accepts_bad_syntax;
    if (error.code == ErrorCode::too_deep) {
        fault = Fault::accepts_too_deep;
    } else if (reference(text.substr(0, error.offset)).result) {
        fault = Fault::accepts_trailing_text;
    } else if (error.code == ErrorCode::invalid_encoding) {
        fault = Fault::accepts_bad_text;
    }
    return {fault, "accepted an input that core refuses: " + error.reason};
}

Verdict judge(std::string_view text, const Expected& expected, const ReadResult& found) {
    if (!is_answer(found.status)) {
        return own_failure(found.status, found.message);
    }
    if (found.recording.events_after_stop > 0) {
        return {Fault::ignores_stop, "sent further events after stop"};
    }
    if (found.recording.stopped) {
        return found.status == JSONPLUG_OK ? Verdict{Fault::ignores_stop, "answered OK after stop"}
                                           : Verdict{};
    }
    if (!expected.result) {
        return found.status == JSONPLUG_OK ? false_accept(text, expected.result.error())
                                           : Verdict{};
    }
    if (found.status == JSONPLUG_OK) {
        return compare(expected.recording.events, found.recording.events);
    }
    if (found.status == JSONPLUG_REJECTED) {
        return {Fault::rejects_valid, "rejected valid JSON"};
    }
    std::string reason = fair_reason_to_decline(reference(text).recording.events);
    if (reason.empty()) {
        return {Fault::unfair_decline, "declined valid JSON without a fair reason"};
    }
    return {Fault::none, std::move(reason)};
}

Verdict read(Subject& subject, std::string_view text, const Behaviour& behaviour = {},
             GuardedInput::Side side = GuardedInput::Side::end) {
    const Expected expected = reference(text, behaviour);
    Verdict verdict;
    for (Route route : subject.routes()) {
        route.side = side;
        const ReadResult found = subject.read(text, route, behaviour);
        Verdict next = judge(text, expected, found);
        // Where the sink was not told to stop, it did so for depth, which valid input never needs.
        if (found.recording.stopped && behaviour.stop_at == SIZE_MAX && expected.result) {
            next |= {Fault::wrong_events, "opened more arrays and objects than the input has"};
        }
        if (next.failed() && route.piece_size != 0 && route.piece_size < text.size()) {
            next.detail += ", given the input in small pieces";
        }
        verdict |= std::move(next);
    }
    return verdict;
}

std::size_t spaces_outside_strings(std::string_view json) {
    std::size_t count = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); i += json[i] == '\\' ? 2U : 1U) {
        in_string = in_string != (json[i] == '"');
        count += !in_string && jsonplug_is_space(json[i]) ? 1U : 0U;
    }
    return count;
}

Verdict judge_output(const Events& sent, const Events& expected, const WriteResult& found) {
    if (found.left_buffer) {
        return {Fault::outside_output, "wrote outside the room that the output had"};
    }
    if (!is_answer(found.status)) {
        return own_failure(found.status, found.message);
    }
    if (found.status == JSONPLUG_REJECTED) {
        return {Fault::wrong_output, "the writer rejected a valid document"};
    }
    if (found.status == JSONPLUG_DECLINED) {
        return std::ranges::count(sent, Kind::raw, &Event::kind) > 0
                   ? Verdict{Fault::none, "raw JSON for the writer"}
                   : Verdict{Fault::unfair_decline, "the writer declined without a fair reason"};
    }
    const auto wrong = [&](const std::string& what) {
        return Verdict{Fault::wrong_output, "wrote " + printable(found.text) + ": " + what};
    };
    const Expected read_back = reference(found.text);
    if (!read_back.result) {
        return wrong(read_back.result.error().reason);
    }
    if (const Verdict difference = compare(expected, read_back.recording.events);
        difference.failed()) {
        return wrong(difference.detail);
    }
    std::size_t spaces = 0;
    for (const Event& event : sent) {
        if (event.kind == Kind::raw && found.text.find(event.text) == std::string::npos) {
            return wrong("raw JSON was changed");
        }
        spaces += event.kind == Kind::raw ? spaces_outside_strings(event.text) : 0;
    }
    return spaces_outside_strings(found.text) > spaces ? wrong("it has white space") : Verdict{};
}

Verdict write(Subject& subject, std::string_view text, const std::function<void()>& on_event = {}) {
    const Expected expected = reference(text);
    if (!subject.has_writer() || !expected.result) {
        return {};
    }
    const Events sent = for_writer(expected.recording.events);
    return judge_output(sent, expected.recording.events,
                        subject.write(sent, {.on_event = on_event}));
}

Verdict read_and_write(Subject& subject, std::string_view text,
                       const std::function<void()>& on_event = {}) {
    Verdict verdict = read(subject, text, {.on_event = on_event});
    return verdict |= write(subject, text, on_event);
}

/// A document like `text` whose tokens lie elsewhere, so that a shared buffer shows.
std::string variation(std::string_view text, std::size_t number) {
    return R"([{"other\n":")" + std::string(number * 5, 'x') + R"(\t"},)" + std::to_string(number) +
           ".5," + std::string(text) + ']';
}

Verdict only_in_company(const Verdict& verdict, const char* when) {
    return verdict.failed() ? Verdict{Fault::shared_state, verdict.detail + when} : Verdict{};
}

} // namespace

Verdict check_reading(Subject& subject, std::string_view text) {
    return read(subject, text);
}

Verdict check_bounds(Subject& subject, std::string_view text) {
    Verdict verdict = read(subject, text, {}, GuardedInput::Side::start);
    return verdict |= read(subject, text, {}, GuardedInput::Side::end);
}

Verdict check_skipping(Subject& subject, std::string_view text) {
    Verdict verdict = read(subject, text, {.skip_from_depth = 1});
    return verdict |= read(subject, text, {.skip_from_depth = 2});
}

Verdict check_depth(Subject& subject, std::string_view text) {
    const std::uint32_t needed = std::max(reference(text).recording.deepest, 1U);
    Verdict verdict;
    for (const std::uint32_t limit : {needed, std::max(needed - 1, 1U)}) {
        Verdict next = read(subject, text, {.max_depth = limit});
        next |= read(subject, text, {.max_depth = limit, .skip_from_depth = 1});
        if (next.failed()) {
            next.detail += ", with max_depth " + std::to_string(limit);
        }
        verdict |= std::move(next);
    }
    return verdict;
}

Verdict check_stopping(Subject& subject, std::string_view text) {
    const std::size_t count = std::min<std::size_t>(reference(text).recording.events.size(), 40);
    Verdict verdict = read(subject, text);
    for (std::size_t event = 0; event < count && !verdict.failed(); ++event) {
        verdict |= read(subject, text, {.stop_at = event});
        verdict |= read(subject, text, {.stop_at = event, .skip_from_depth = 1});
        if (const Verdict next = read(subject, text); next.failed()) {
            verdict |= {Fault::ignores_stop, next.detail + ", in the read after a stopped one"};
        }
    }
    return verdict;
}

Verdict check_locale(Subject& subject, std::string_view text) {
    Verdict verdict = read_and_write(subject, text);
    if (!verdict.failed()) {
        const CommaLocale locale;
        Subject fresh = subject.another();
        verdict = read_and_write(fresh, text);
        verdict.detail += verdict.failed() ? ", in a locale with a decimal comma" : "";
    }
    return verdict;
}

Verdict check_reentry(Subject& subject, std::string_view text) {
    if (Verdict alone = read_and_write(subject, text); alone.failed()) {
        return alone;
    }
    Subject inner = subject.another();
    const std::string other = variation(text, 1);
    if (Verdict alone = read_and_write(inner, other); alone.failed()) {
        return alone;
    }
    Verdict verdict;
    const Verdict outer =
        read_and_write(subject, text, [&] { verdict |= read_and_write(inner, other); });
    return only_in_company(verdict |= outer, ", when another state was used inside an event");
}

Verdict check_threads(Subject& subject, std::string_view text) {
    std::array<Verdict, 4> verdicts;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        if (Verdict alone = read_and_write(subject, variation(text, i)); alone.failed()) {
            return alone;
        }
    }
    const auto work = [&](std::size_t i) {
        try {
            Subject own = subject.another();
            // Pausing inside events makes calls overlap even on one core.
            const auto pause = [] { std::this_thread::sleep_for(std::chrono::microseconds(1)); };
            verdicts.at(i) = read_and_write(own, variation(text, i), pause);
            for (int round = 0; round < 10; ++round) {
                verdicts.at(i) |= read_and_write(own, variation(text, i));
            }
        } catch (const std::exception& error) {
            verdicts.at(i) = {Fault::own_failure, error.what()};
        }
    };
    std::array<std::thread, verdicts.size()> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        threads.at(i) = std::thread(work, i);
    }
    Verdict verdict;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        threads.at(i).join();
        verdict |= verdicts.at(i);
    }
    return only_in_company(verdict, ", while other threads used other states");
}

Verdict check_writing(Subject& subject, std::string_view text) {
    return write(subject, text);
}

Verdict check_raw_writing(Subject& subject, std::string_view text) {
    const Event raw{Kind::raw, std::string(text)};
    const Expected alone = reference(text);
    const Expected nested = reference('[' + raw.text + R"(,{"k":)" + raw.text + "},null]");
    if (!alone.result || !nested.result) {
        return {};
    }
    const Events sent{
        {Kind::begin_array}, raw,          {Kind::begin_object}, {Kind::key, "k"}, raw,
        {Kind::end_object},  {Kind::null}, {Kind::end_array}};
    Verdict verdict = judge_output({raw}, alone.recording.events, subject.write({raw}));
    return verdict |= judge_output(sent, nested.recording.events, subject.write(sent));
}

Verdict check_stopped_writing(Subject& subject, std::string_view text) {
    Verdict verdict = write(subject, text);
    const Expected expected = reference(text);
    if (verdict.failed() || !expected.result) {
        return verdict;
    }
    const Events sent = for_writer(expected.recording.events);
    const std::size_t size = subject.write(sent).text.size();
    const auto interrupt = [&](const WriteTrouble& trouble, Fault fault, const std::string& why) {
        const WriteResult found = subject.write(sent, trouble);
        if (found.left_buffer) {
            verdict |= {Fault::outside_output, "wrote outside the output after " + why};
        } else if (found.status == JSONPLUG_OK) {
            verdict |= {fault, "the writer answered OK after " + why};
        } else if (const Verdict next = write(subject, text); next.failed()) {
            verdict |= {Fault::ignores_stop, next.detail + ", in the write after " + why};
        }
    };
    for (std::size_t count = 0; count < std::min<std::size_t>(sent.size(), 40); ++count) {
        interrupt({.events = count}, Fault::ignores_stop, "the sender stopped");
    }
    for (std::size_t room = 0; room < std::min<std::size_t>(size, 100); ++room) {
        interrupt({.memory = room}, Fault::outside_output, "the output could not grow");
    }
    return verdict;
}

} // namespace jsonplug::conformance
