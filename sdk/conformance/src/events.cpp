#include "events.hpp"

#include "platform.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/sdk/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <optional>

namespace jsonplug::conformance {
namespace {

using Kind = Event::Kind;

class Recorder {
public:
    explicit Recorder(const Behaviour& behaviour) : behaviour_(behaviour) {}

    jsonplug_flow null() { return add(Kind::null); }
    jsonplug_flow boolean(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
    jsonplug_flow int64(std::int64_t value) { return number(std::to_string(value)); }
    jsonplug_flow uint64(std::uint64_t value) { return number(std::to_string(value)); }
    jsonplug_flow real(double value) { return number(sdk::RealText(value).view()); }
    jsonplug_flow number(std::string_view text) { return add(Kind::number, text); }
    jsonplug_flow string(std::string_view text) { return add(Kind::string, text); }
    jsonplug_flow key(std::string_view text) { return add(Kind::key, text); }
    jsonplug_flow begin_array() { return add(Kind::begin_array); }
    jsonplug_flow end_array() { return add(Kind::end_array); }
    jsonplug_flow begin_object() { return add(Kind::begin_object); }
    jsonplug_flow end_object() { return add(Kind::end_object); }
    jsonplug_flow skipped() { return add(Kind::skipped); }
    jsonplug_flow raw(std::string_view text) { return add(Kind::raw, text); }

    Recording recording;

private:
    jsonplug_flow add(Kind kind, std::string_view text = {}) {
        if (recording.stopped) {
            ++recording.events_after_stop;
            return JSONPLUG_STOP;
        }
        if (behaviour_.on_event) {
            behaviour_.on_event();
        }
        depth_ += kind == Kind::begin_array || kind == Kind::begin_object ? 1 : 0;
        depth_ -= (kind == Kind::end_array || kind == Kind::end_object) && depth_ > 0 ? 1 : 0;
        recording.deepest = std::max(recording.deepest, depth_);
        if (count_++ == behaviour_.stop_at || depth_ > behaviour_.max_depth) {
            recording.stopped = true;
            return JSONPLUG_STOP;
        }
        if (skipping_at_) {
            if (depth_ == *skipping_at_) {
                recording.events.push_back({Kind::skipped});
                skipping_at_.reset();
            }
            return JSONPLUG_CONTINUE;
        }
        recording.events.push_back({kind, std::string(text)});
        if (kind == Kind::key && depth_ >= behaviour_.skip_from_depth) {
            skipping_at_ = depth_;
            return JSONPLUG_SKIP;
        }
        return JSONPLUG_CONTINUE;
    }

    const Behaviour& behaviour_;
    std::size_t count_ = 0;
    std::uint32_t depth_ = 0;
    std::optional<std::uint32_t> skipping_at_;
};

bool is_integer(std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
}

template <class Integer> std::optional<Integer> integer_of(std::string_view number) {
    Integer value{};
    const char* end = number.data() + number.size();
    const auto parsed = std::from_chars(number.data(), end, value);
    return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

bool fits_64_bits(std::string_view number) {
    return integer_of<std::int64_t>(number) || integer_of<std::uint64_t>(number);
}

bool same_number(std::string_view expected, std::string_view found) {
    if (!sdk::is_number(found) || is_integer(expected) != is_integer(found)) {
        return false;
    }
    if (is_integer(expected)) {
        return expected == found || (expected == "-0" && found == "0");
    }
    return std::bit_cast<std::uint64_t>(exact_double(expected)) ==
           std::bit_cast<std::uint64_t>(exact_double(found));
}

// Libraries judge the range by the exponent or the digits alone, so 0e400 counts too.
bool is_past_doubles(std::string_view number) {
    const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
    const std::string_view digits = number.substr(0, mark);
    const double exponent = mark < number.size() ? exact_double(number.substr(mark + 1)) : 0;
    const double value = exact_double(number);
    const bool underflows = value == 0 && digits.find_first_of("123456789") != digits.npos;
    return std::isinf(value) || underflows || std::isinf(exact_double(digits)) ||
           exponent > DBL_MAX_10_EXP || (value == 0 && exponent < DBL_MIN_10_EXP);
}

bool is_float_midpoint(double value) {
    if (std::abs(value) > FLT_MAX) {
        return false;
    }
    const auto nearest = static_cast<float>(value);
    const float other = std::nextafter(nearest, value > nearest ? INFINITY : -INFINITY);
    return value != nearest && value == (double{nearest} + double{other}) / 2;
}

std::string describe(const Events& events, std::size_t index) {
    constexpr std::array names{"null",       "boolean",     "number",    "string",
                               "key",        "begin_array", "end_array", "begin_object",
                               "end_object", "skipped",     "raw"};
    if (index >= events.size()) {
        return "no further event";
    }
    const Event& event = events[index];
    const std::string name = names.at(static_cast<std::size_t>(event.kind));
    if (event.kind == Kind::string || event.kind == Kind::key) {
        return name + " \"" + printable(event.text) + '"';
    }
    return event.text.empty() ? name : name + ' ' + printable(event.text);
}

} // namespace

Recording record(const Behaviour& behaviour, const std::function<void(const EventSink&)>& send) {
    Recorder recorder(behaviour);
    send(EventSink(sink_of(recorder)));
    return std::move(recorder.recording);
}

Expected reference(std::string_view text, const Behaviour& behaviour) {
    const Behaviour plain{.max_depth = behaviour.max_depth,
                          .skip_from_depth = behaviour.skip_from_depth};
    Expected expected;
    expected.recording = record(plain, [&](const EventSink& sink) {
        expected.result = reference_parse(text, sink, {.max_depth = plain.max_depth});
    });
    return expected;
}

Verdict compare(const Events& expected, const Events& found) {
    for (std::size_t i = 0; i < std::max(expected.size(), found.size()); ++i) {
        Fault fault = Fault::none;
        if (i >= expected.size() || i >= found.size() || expected[i].kind != found[i].kind) {
            fault = Fault::wrong_events;
        } else if (expected[i].kind == Kind::number) {
            fault = same_number(expected[i].text, found[i].text) ? fault : Fault::wrong_number;
        } else if (expected[i].text != found[i].text) {
            fault = expected[i].kind == Kind::boolean ? Fault::wrong_events : Fault::wrong_text;
        }
        if (fault != Fault::none) {
            return {fault, "expected " + describe(expected, i) + ", found " + describe(found, i)};
        }
    }
    return {};
}

std::string fair_reason_to_decline(const Events& events) {
    std::string reason;
    for (const Event& event : events) {
        if (event.kind == Kind::key && event.text.find('\0') != std::string::npos) {
            reason = "a NUL in a key";
        }
        if (event.kind != Kind::number) {
            continue;
        }
        if (is_integer(event.text) && !fits_64_bits(event.text)) {
            return "an integer past 64 bits";
        }
        if (is_past_doubles(event.text)) {
            return "a number past the range of doubles";
        }
        if (reason.empty() && !is_integer(event.text) &&
            is_float_midpoint(exact_double(event.text))) {
            reason = "a number midway between two floats";
        }
    }
    return reason;
}

Events for_writer(Events events) {
    for (Event& event : events) {
        if (event.kind == Kind::number &&
            (is_integer(event.text) ? !fits_64_bits(event.text)
                                    : std::isinf(exact_double(event.text)))) {
            event.kind = Kind::raw;
        }
    }
    return events;
}

bool send_to_writer(const Event& event, const EventSink& sink) {
    switch (event.kind) {
    case Kind::null:
        return sink.null();
    case Kind::boolean:
        return sink.boolean(event.text == "true");
    case Kind::number:
        if (!is_integer(event.text)) {
            return sink.real(exact_double(event.text));
        }
        if (const auto value = integer_of<std::int64_t>(event.text)) {
            return sink.int64(*value);
        }
        return sink.uint64(*integer_of<std::uint64_t>(event.text));
    case Kind::begin_array:
        return sink.begin_array();
    case Kind::end_array:
        return sink.end_array();
    case Kind::begin_object:
        return sink.begin_object();
    case Kind::end_object:
        return sink.end_object();
    default:
        break;
    }
    // Text has no closing NUL: a writer that looks for one must find something else.
    const std::string followed = event.text + "#";
    const std::string_view text(followed.data(), event.text.size());
    if (event.kind == Kind::raw) {
        return sink.raw(text);
    }
    return event.kind == Kind::key ? sink.key(text) : sink.string(text);
}

} // namespace jsonplug::conformance
