#include "format_subject.hpp"

#include "events_only.hpp"
#include "typed.hpp"

#include <jsonplug/abi/text_format.h>
#include <jsonplug/backends.hpp>
#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>
#include <jsonplug/object_id.hpp>

#include <boost/uuid/uuid.hpp>

#include <future>
#include <utility>

namespace jsonplug::conformance {

namespace typed {

struct Forms {
    std::optional<std::vector<std::byte>> bytes;
    std::optional<std::chrono::sys_time<std::chrono::microseconds>> time;
    std::optional<boost::uuids::uuid> uuid;
    std::optional<ObjectId> id;
    std::optional<float> single;
    std::optional<std::map<std::int64_t, bool>> numbered;
};

} // namespace typed

namespace {

/// Throws for the plugin's own fault.
std::string summary(const Error& error) {
    if (error.code == ErrorCode::backend_failure) {
        throw std::runtime_error(error.message());
    }
    return "the error " + std::string(to_string(error.code)) + " at \"" + error.path + '"';
}

bool is_int64(const Value& integer) {
    return std::holds_alternative<std::int64_t>(integer.storage());
}

bool has_long_number(const Value& value) {
    if (value.is_object()) {
        return std::ranges::any_of(value.object(), has_long_number, &Member::value);
    }
    return value.is_array() ? std::ranges::any_of(value.array(), has_long_number)
                            : std::holds_alternative<Decimal>(value.storage());
}

/// A refusal is fair for what some well-known format cannot hold.
Verdict judge_refusal(const Error& error, const Value& document) {
    const Value& refused = document.at_pointer(error.path);
    if (error.code == ErrorCode::out_of_range && refused.is_integer() && !is_int64(refused)) {
        return {Fault::none, "an integer past 63 bits"};
    }
    if (error.code == ErrorCode::out_of_range && has_long_number(refused)) {
        return {Fault::none, "a number that no double holds"};
    }
    if (error.code == ErrorCode::type_mismatch && refused.is_null()) {
        return {Fault::none, "null"};
    }
    if (error.path.find('\0') != std::string::npos) {
        return {Fault::none, "a NUL in a key"};
    }
    if (error.path == "/time" && refused.string().size() > sizeof "2024-02-29T13:05:00.123") {
        return {Fault::none, "a time that is finer than a millisecond"};
    }
    return {Fault::rejects_valid, "encoding gave " + summary(error) + ": " + error.reason};
}

Verdict difference(Fault fault, std::string_view bytes, const std::string& found,
                   const std::string& expected, const char* source = "JSON gives") {
    if (found == expected) {
        return {};
    }
    return {fault, "reading " + printable(bytes) + " gave " + printable(found) + ", but " + source +
                       ' ' + printable(expected)};
}

} // namespace

FormatSubject::FormatSubject(const jsonplug_plugin& plugin, Config config)
    : is_text_(plugin.extension(JSONPLUG_TEXT_FORMAT_ID, JSONPLUG_TEXT_FORMAT_REVISION) !=
               nullptr) {
    config.backend = "builtin";
    register_plugin(EventsOnly::of(plugin));
    config.formats[EventsOnly::entry.name].options = config.formats[plugin.name].options;
    json_ = load(config);
    format_ = load_format(plugin.name, config);
    events_only_ = load_format(EventsOnly::entry.name, config);
    config.limits.max_depth = 3;
    shallow_json_ = load(config);
    shallow_format_ = load_format(plugin.name, config);
}

std::vector<std::string> FormatSubject::form_documents() {
    return {
        R"({"bytes":"AAr/gA==","uuid":"123e4567-e89b-12d3-a456-426614174000","single":0.1})",
        R"({"bytes":"","id":"507f1f77bcf86cd799439011","time":"2024-02-29T13:05:00Z"})",
        R"({"numbered":{"-9223372036854775808":true,"-1":false,"0":true,"70000":false}})",
        R"({"time":"1969-12-31T23:59:59.999Z","single":-3.4028235e38})",
        R"({"time":"0000-01-01T00:00:00Z","single":1e-45})",
        R"({"time":"9999-12-31T23:59:59.001Z","single":-0.0})",
        R"({"time":"2024-02-29T13:05:00.000001Z"})",
    };
}

std::optional<std::string> FormatSubject::as_object(std::string_view text) const {
    Result<Value> value = json_->try_deserialize<Value>(text);
    if (!value) {
        return std::nullopt;
    }
    if (!value->is_object()) {
        *value = Object{{"value", *value}};
    }
    const Result<std::string> object = json_->try_serialize(*value);
    return object ? std::optional(*object) : std::nullopt;
}

std::optional<std::string> FormatSubject::encoded(std::string_view text) const {
    const std::optional<std::string> json = as_object(text);
    if (!json) {
        return std::nullopt;
    }
    // The struct gives the format's own forms, where the text has nothing else.
    const Result<typed::Forms> forms =
        json_->try_deserialize<typed::Forms>(*json, {.refuse_unknown_keys = true});
    const Result<std::string> bytes =
        forms ? format_->try_serialize(*forms)
              : format_->try_serialize(json_->deserialize<Value>(*json));
    return bytes ? std::optional(*bytes) : std::nullopt;
}

std::string FormatSubject::outcome(const JsonObjectSerializer& reader, std::string_view bytes,
                                   Type type, GuardedInput::Side side) {
    const auto object = reader.try_deserialize(input_.place(bytes, side), type);
    WriteOptions layout{.non_finite = NonFinite::literal};
    // A text format may have an order of its own, as TOML has for its tables.
    layout.sort_keys = is_text_;
    return object ? json_->serialize(type, object->get(), layout) : summary(object.error());
}

Verdict FormatSubject::compare_with_json(std::string_view json, std::string_view bytes, Type type) {
    const Fault fault = type == sample_type() ? Fault::wrong_typed_result : Fault::wrong_events;
    const std::string expected = outcome(*json_, json, type);
    // A format may spell a long number in its own way.
    if (const Result<Value> meant = json_->try_deserialize<Value>(json);
        meant && has_long_number(*meant)) {
        const auto has_value = [&](const JsonObjectSerializer& reader) {
            const Result<Value> found = reader.try_deserialize<Value>(bytes);
            return found && *found == *meant;
        };
        if (has_value(*format_) && has_value(*events_only_)) {
            return {};
        }
    }
    Verdict verdict = difference(fault, bytes, outcome(*events_only_, bytes, type), expected);
    return verdict |=
           difference(Fault::wrong_typed_result, bytes,
                      outcome(*format_, bytes, type, GuardedInput::Side::start), expected);
}

Verdict FormatSubject::check_writing(std::string_view json, Type type, Fault fault) {
    const auto object = json_->try_deserialize(json, type);
    if (!object) {
        return {};
    }
    const Result<std::string> bytes = format_->try_serialize(type, object->get());
    if (!bytes) {
        return judge_refusal(bytes.error(),
                             json_->deserialize<Value>(json_->serialize(type, object->get())));
    }
    Verdict verdict = compare_with_json(json, *bytes, type);
    const Result<std::string> by_events = events_only_->try_serialize(type, object->get());
    if (EventsOnly::left_output) {
        EventsOnly::left_output = false;
        return {Fault::outside_output, "the encoder wrote outside the room that it was given"};
    }
    if (!by_events || *by_events != *bytes) {
        verdict |= {fault, "`direct` wrote " + printable(*bytes) + ", but the events give " +
                               (by_events ? printable(*by_events) : summary(by_events.error()))};
    }
    return verdict;
}

Verdict FormatSubject::check_round_trip(std::string_view text) {
    const std::optional<std::string> json = as_object(text);
    return json ? check_writing(*json, type_of<Value>(), Fault::wrong_events) : Verdict{};
}

Verdict FormatSubject::check_forms(std::string_view text) {
    Verdict verdict = check_writing(text, type_of<typed::Forms>(), Fault::wrong_typed_result);
    const std::optional<std::string> bytes = encoded(text);
    if (verdict.failed() || !bytes) {
        return verdict;
    }
    const auto document = format_->try_deserialize<Document>(*bytes);
    const std::string again = document ? format_->serialize(*document) : "";
    return verdict |=
           difference(Fault::wrong_events, again, outcome(*format_, again, type_of<Value>()),
                      outcome(*format_, *bytes, type_of<Value>()),
                      "before it passed through a Document it was");
}

Verdict FormatSubject::check_depth(std::string_view text) {
    const std::optional<std::string> bytes = encoded(text);
    if (!bytes) {
        return {};
    }
    const Result<Value> value = format_->try_deserialize<Value>(*bytes);
    const std::string json = value ? json_->serialize(*value) : "";
    Verdict verdict;
    for (const Type type : {type_of<Value>(), type_of<typed::Forms>()}) {
        verdict |=
            difference(Fault::accepts_too_deep, *bytes, outcome(*shallow_format_, *bytes, type),
                       outcome(*shallow_json_, json, type), "at max_depth 3 JSON gives");
    }
    return json.starts_with('{') ? verdict : Verdict{};
}

Verdict FormatSubject::check_ends_of_text(const std::string& text) {
    if (!text.empty() && !text.ends_with('\n')) {
        return {Fault::wrong_events, "there is no line break at the end of " + printable(text)};
    }
    for (std::size_t size = 0; size < text.size(); ++size) {
        const std::string_view cut = input_.place(text.substr(0, size), GuardedInput::Side::end);
        if (const Result<Value> value = format_->try_deserialize<Value>(cut); !value) {
            summary(value.error());
        }
    }
    // The second member's value cannot stand at the very start.
    const std::string two = format_->serialize(Value(Object{{"a", 1}, {"b", "x"}}));
    const auto numbers = format_->try_deserialize<std::map<std::string, int>>(two);
    if (numbers || numbers.error().offset == 0 || numbers.error().offset > two.rfind('x')) {
        return {Fault::wrong_events,
                "the parser does not `locate` the value x in " + printable(two)};
    }
    return {};
}

Verdict FormatSubject::check_ends(std::string_view text) {
    const std::string bytes = encoded(text).value_or("");
    if (is_text_) {
        return check_ends_of_text(bytes);
    }
    const auto accepts = [&](const std::string& input) {
        return std::ranges::any_of(
            std::array{type_of<Value>(), type_of<typed::Forms>(), plain_type()},
            [&](Type type) { return !outcome(*format_, input, type).starts_with("the error"); });
    };
    for (std::size_t size = 1; size < bytes.size(); ++size) {
        if (accepts(bytes.substr(0, size))) {
            return {Fault::accepts_bad_syntax, "it accepted the first " + std::to_string(size) +
                                                   " bytes of " + printable(bytes)};
        }
    }
    for (const std::string& more : {std::string(1, '\0'), std::string("\xFF"), bytes}) {
        if (!bytes.empty() && accepts(bytes + more)) {
            return {Fault::accepts_trailing_text,
                    "it accepted " + printable(more) + " after " + printable(bytes)};
        }
    }
    return {};
}

Verdict FormatSubject::check_damage(std::string_view text) {
    std::string bytes = encoded(text).value_or("");
    Verdict verdict;
    for (std::size_t at = 0; at < bytes.size() && !verdict.failed(); ++at) {
        const char original = bytes[at];
        for (const int byte : {0x00, 0x7F, 0xFF, original + 1, original - 1, original ^ 0x10,
                               original ^ 0x20, original ^ 0x40, original ^ 0x80}) {
            bytes[at] = static_cast<char>(byte);
            outcome(*format_, bytes, type_of<Value>(), GuardedInput::Side::start);
            for (const Type type : {type_of<typed::Forms>(), plain_type()}) {
                verdict |=
                    difference(Fault::wrong_typed_result, bytes, outcome(*format_, bytes, type),
                               outcome(*events_only_, bytes, type), "the events give");
            }
        }
        bytes[at] = original;
    }
    return verdict;
}

Verdict FormatSubject::check_output(std::string_view text) {
    const std::optional<std::string> json = as_object(text);
    const std::size_t size = json ? encoded(text).value_or("").size() : 0;
    if (size == 0) {
        return {};
    }
    EventsOnly::memory = size / 2;
    const bool succeeded =
        events_only_->try_serialize(json_->deserialize<Value>(*json)).has_value();
    EventsOnly::memory = SIZE_MAX;
    if (std::exchange(EventsOnly::left_output, false) || succeeded) {
        return {Fault::outside_output, "the encoder went on when the output could not grow"};
    }
    // The state must be fit for the next document.
    return check_round_trip(text);
}

Verdict FormatSubject::check_threads(std::string_view text) {
    const std::optional<std::string> json = as_object(text);
    if (!json || !encoded(text) || check_round_trip(text).failed()) {
        return {};
    }
    const auto stays_equal = [&](int thread) {
        Value value = json_->deserialize<Value>(*json);
        value["thread"] = thread;
        for (int round = 0; round < 100; ++round) {
            const auto back = format_->try_deserialize<Value>(format_->serialize(value));
            if (!back || *back != value) {
                return false;
            }
        }
        return true;
    };
    std::vector<std::future<bool>> threads(4);
    for (int thread = 0; auto& each : threads) {
        each = std::async(std::launch::async, stays_equal, thread++);
    }
    return std::ranges::all_of(threads, &std::future<bool>::get)
               ? Verdict{}
               : Verdict{Fault::shared_state, "a round trip went wrong while other threads ran"};
}

Verdict FormatSubject::check_typed(std::string_view text) {
    const Result<Value> value = json_->try_deserialize<Value>(text);
    if (!value || !value->is_object()) {
        return {};
    }
    const std::string json = json_->serialize(*value);
    const Result<std::string> bytes = format_->try_serialize(*value);
    // An untyped scalar may fit where JSON's does not, and the first of several errors depends on
    // the order.
    const std::size_t errors = json_->find_errors(json, sample_type()).size();
    const bool is_comparable =
        !is_text_ || errors == 0 ||
        (errors == 1 && bytes && !format_->try_deserialize(*bytes, sample_type()));
    Verdict verdict =
        bytes && is_comparable ? compare_with_json(json, *bytes, sample_type()) : Verdict{};
    return verdict |= check_writing(json, sample_type(), Fault::wrong_typed_result);
}

Verdict FormatSubject::check_direct_is_used(std::string_view text) {
    const auto object = json_->try_deserialize(text, plain_type());
    const std::uint64_t before = format_->stats().bytes_taken_over;
    if (object &&
        format_->try_deserialize(format_->serialize(plain_type(), object->get()), plain_type()) &&
        format_->stats().bytes_taken_over > before) {
        return {Fault::idle_direct, "`direct` left a plain record to core"};
    }
    return {};
}

} // namespace jsonplug::conformance
