#include "native/differential.hpp"

#include "native/types.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/document.hpp>

#include <initializer_list>

namespace jsonplug::test {
namespace {

/// One line for each event. Numbers are text, whichever event brought them.
struct Transcript {
    std::string lines;

    bool add(char kind, std::string_view text = {}) {
        lines.append(1, kind).append(text).append(1, '\n');
        return true;
    }
    bool null() { return add('0'); }
    bool boolean(bool value) { return add(value ? 't' : 'f'); }
    bool int64(std::int64_t value) { return number(std::to_string(value)); }
    bool uint64(std::uint64_t value) { return number(std::to_string(value)); }
    bool real(double) { return add('?'); }
    bool number(std::string_view text) { return add('#', text == "-0" ? "0" : text); }
    bool string(std::string_view text) { return add('s', text); }
    bool key(std::string_view text) { return add('k', text); }
    bool begin_array() { return add('['); }
    bool end_array() { return add(']'); }
    bool begin_object() { return add('{'); }
    bool end_object() { return add('}'); }
};

/// Null for a target that this machine does not run.
std::shared_ptr<void> open_state(const jsonplug_plugin& plugin, const char* target) {
    const jsonplug_option option{"target", target};
    jsonplug_message message{};
    void* state = nullptr;
    if (plugin.open(&option, 1, &state, &message) != JSONPLUG_OK) {
        return nullptr;
    }
    return {state, plugin.close};
}

std::string differ(std::string_view what, const std::string& expected, const std::string& found) {
    return expected == found ? ""
                             : std::string(what) + ": expected " + expected + ", found " + found;
}

const Everything& old_everything() {
    static const auto old =
        load(Config{.backend = "builtin"})
            ->deserialize<Everything>(
                R"({"b":false,"i":1,"s":"old","o":{"x":9,"y":"old"},"t":9,"v":[9,9],"w":[["old"],["old"]],
            "z":[true],"q":[{"x":9,"y":"old"}],"e":["old"],"m":{"a":{"x":9,"y":"old"}},"r":[9,"old"],
            "c":[{"k":"p","x":9,"y":"old"}],"g":"old","y":[{"s":"old"}]})");
    return old;
}

} // namespace

std::vector<std::string> native_targets() {
    std::vector<std::string> targets;
    for (const char* target : {"portable", "sse", "avx2", "avx512", "neon"}) {
        if (open_state(open_plugin(JSONPLUG_NATIVE_FILE), target)) {
            targets.emplace_back(target);
        }
    }
    return targets;
}

std::vector<std::string> direct_backends() {
    std::vector<std::string> backends = native_targets();
    if (JSONPLUG_HAS_SIMDJSON) {
        backends.emplace_back("simdjson");
    }
    return backends;
}

std::string read_in_place(std::string_view text) {
    return std::string(1024, ' ').append(text);
}

Differential::Differential(const std::string& backend, const Limits& limits)
    : is_native_(backend != "simdjson"),
      reference_(load(Config{.backend = "builtin", .limits = limits})),
      plugin_(&open_plugin(JSONPLUG_NATIVE_FILE)), state_(open_state(*plugin_, backend.c_str())) {
    Config config{.backend = is_native_ ? "native" : backend, .limits = limits};
    if (is_native_) {
        config.plugins["native"].options["target"] = backend;
    }
    tested_ = load(config);
}

std::string Differential::check_all(std::string_view text, ReadOptions options) const {
    for (const std::string& difference :
         {check_events(text), check_reading(text, old_everything(), options),
          check_reading<Mixed>(text, {}, options, false),
          check_reading<Envelope>(text, {{7}, "old", {{"old", 1}}}, options, false),
          check_reading<Value>(text, {}, options), check_reading<Document>(text, {}, options),
          check_reading<std::vector<double>>(text, {1, 2}), check_reading<std::vector<float>>(text),
          check_reading<std::vector<std::int64_t>>(text), check_reading<std::string>(text),
          check_writing(std::string(text))}) {
        if (!difference.empty()) {
            return difference;
        }
    }
    return "";
}

std::string Differential::check_events(std::string_view text) const {
    if (!is_native_) {
        return "";
    }
    Transcript expected;
    Transcript found;
    jsonplug_message message{};
    const Limits& limits = reference_->limits();
    const jsonplug_reading reading{sizeof reading, limits.max_depth, sink_of(found),
                                   &message,       nullptr,          0};
    const bool is_valid{reference_parse(text, EventSink(sink_of(expected)), limits)};
    const bool is_accepted =
        plugin_->parse(state_.get(), text.data(), text.size(), &reading) == JSONPLUG_OK;
    return differ("events", is_valid ? expected.lines : "a refusal",
                  is_accepted ? found.lines : "a refusal");
}

/// Core's writer tells values apart that `==` does not, such as the two zeros.
std::string Differential::outcome(const Result<void>& result, Type type, const void* object) const {
    if (!result) {
        return result.error().message();
    }
    const Result<std::string> text = reference_->try_serialize(type, object);
    return text ? *text : "a value that cannot be written: " + text.error().message();
}

/// simdjson may decline, and leaves floats that lie midway to events.
bool Differential::was_helped(const Stats& before, bool stays_direct) const {
    const Stats after = tested_->stats();
    return is_native_ && (after.declined != before.declined ||
                          (stays_direct && after.bytes_taken_over != before.bytes_taken_over));
}

std::string Differential::check_reading(std::string_view text, Type type, Objects objects,
                                        ReadOptions options, bool stays_direct) const {
    const auto result = reference_->try_deserialize_into(text, type, objects.expected, options);
    const std::string expected = outcome(result, type, objects.expected);
    const Stats before = tested_->stats();
    for (void* object : {objects.fresh, objects.warm}) {
        const std::string found =
            outcome(tested_->try_deserialize_into(text, type, object, options), type, object);
        if (found != expected || !result) {
            return differ(object == objects.warm ? "warm read" : "fresh read", expected, found);
        }
    }
    // Only core compares the values of a repeated key.
    const ReadOptions strict = options | ReadOptions{.refuse_repeated_keys = true};
    if (was_helped(before, stays_direct) &&
        reference_->try_deserialize_into(text, type, objects.fresh, strict)) {
        return "core took over the reading of " + expected;
    }
    return check_writing(type, objects.expected, objects.fresh, stays_direct);
}

std::string Differential::check_writing(Type type, const void* object, void* read_back,
                                        bool stays_direct) const {
    const Result<std::string> expected = reference_->try_serialize(type, object);
    const Stats before = tested_->stats();
    const Result<std::string> text = tested_->try_serialize(type, object);
    if (!expected || !text) {
        return differ("write", expected ? *expected : expected.error().message(),
                      text ? *text : text.error().message());
    }
    if (was_helped(before, stays_direct)) {
        return "core took over the writing of " + *expected;
    }
    constexpr WriteOptions pretty{.indent = 3};
    if (std::string difference =
            differ("pretty", reference_->try_serialize(type, object, pretty).value(),
                   tested_->try_serialize(type, object, pretty).value());
        !difference.empty() || was_helped(before, stays_direct)) {
        return difference.empty() ? "core took over the pretty writing of " + *expected
                                  : difference;
    }
    return differ(
        "reading back " + *text, *expected,
        outcome(reference_->try_deserialize_into(*text, type, read_back), type, read_back));
}

} // namespace jsonplug::test
