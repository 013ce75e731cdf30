#include "micro/forms.hpp"
#include "workloads/generators.hpp"

#include <boost/describe.hpp>

#include <deque>

namespace jsonplug::bench::protocol {

using namespace jsonplug::rule;

constexpr auto jsonplug_rules(For<Message>) {
    return rules(tag("method"));
}

namespace {

/// The same structs in another order make another type, which has no tag.
using MessageByShape = std::variant<Change, Open, Hover, Rename>;

struct AnyMessage {
    virtual ~AnyMessage() = default;
    std::string uri;
};
BOOST_DESCRIBE_STRUCT(AnyMessage, (), (uri))

struct OpenMessage : AnyMessage {
    std::string language;
    std::string text;
};
BOOST_DESCRIBE_STRUCT(OpenMessage, (AnyMessage), (language, text))

struct ChangeMessage : AnyMessage {
    std::int32_t version = 0;
    Position start{};
    Position end{};
    std::string text;
};
BOOST_DESCRIBE_STRUCT(ChangeMessage, (AnyMessage), (version, start, end, text))

struct HoverMessage : AnyMessage {
    std::int32_t id = 0;
    Position position{};
};
BOOST_DESCRIBE_STRUCT(HoverMessage, (AnyMessage), (id, position))

struct RenameMessage : AnyMessage {
    std::int32_t id = 0;
    Position position{};
    std::string name;
};
BOOST_DESCRIBE_STRUCT(RenameMessage, (AnyMessage), (id, position, name))

[[maybe_unused]] constexpr auto jsonplug_rules(For<AnyMessage>) {
    return rules(tag("method"), derived_class<OpenMessage>("Open"),
                 derived_class<ChangeMessage>("Change"), derived_class<HoverMessage>("Hover"),
                 derived_class<RenameMessage>("Rename"));
}

/// A Diagnostic behind functions. Its two forms differ only in their rules.
template <int Form> class Encapsulated {
public:
    Encapsulated() = default;
    Encapsulated(std::int32_t line, std::int32_t character, std::int32_t severity, std::string code,
                 std::string message)
        : data_{line, character, severity, std::move(code), std::move(message)} {}

    std::int32_t line() const { return data_.line; }
    std::int32_t character() const { return data_.character; }
    std::int32_t severity() const { return data_.severity; }
    const std::string& code() const { return data_.code; }
    const std::string& message() const { return data_.message; }

    void set_line(std::int32_t line) { data_.line = line; }
    void set_character(std::int32_t character) { data_.character = character; }
    void set_severity(std::int32_t severity) { data_.severity = severity; }
    void set_code(std::string code) { data_.code = std::move(code); }
    void set_message(std::string message) { data_.message = std::move(message); }

private:
    Diagnostic data_{};
};

using Constructed = Encapsulated<0>;
using Accessed = Encapsulated<1>;

[[maybe_unused]] constexpr auto jsonplug_rules(For<Constructed>) {
    using T = Constructed;
    return rules(constructor<&T::line, &T::character, &T::severity, &T::code, &T::message>(
        "line", "character", "severity", "code", "message"));
}

[[maybe_unused]] constexpr auto jsonplug_rules(For<Accessed>) {
    using T = Accessed;
    return rules(accessors<&T::line, &T::set_line>("line"),
                 accessors<&T::character, &T::set_character>("character"),
                 accessors<&T::severity, &T::set_severity>("severity"),
                 accessors<&T::code, &T::set_code>("code"),
                 accessors<&T::message, &T::set_message>("message"));
}

struct Flattened {
    Position position;
    std::int32_t severity;
    std::string code;
    std::string message;
};

[[maybe_unused]] constexpr auto jsonplug_rules(For<Flattened>) {
    return rules(field<&Flattened::position>.flatten());
}

struct Bounded {
    std::int32_t line;
    std::int32_t character;
    std::int32_t severity;
    std::string code;
    std::string message;
};

[[maybe_unused]] constexpr auto jsonplug_rules(For<Bounded>) {
    return rules(field<&Bounded::line>.min(0), field<&Bounded::character>.min(0),
                 field<&Bounded::severity>.min(1).max(4),
                 field<&Bounded::code>.min_size(1).max_size(8),
                 field<&Bounded::message>.max_size(1000));
}

template <class T> Workload list_of(const char* form, const std::string& text) {
    return workload_from_json<std::vector<T>>(form, {text});
}

/// The first form is the yardstick.
void compare(const std::string& subject, const std::vector<Workload>& forms, const Config& config,
             Report& report) {
    std::deque<Contenders> makers;
    for (const Workload& form : forms) {
        makers.emplace_back(config, form);
    }
    const std::string speed = " speed over that of " + forms.front().name;
    FormContest reading({"protocol", "read " + subject, 1, makers[0].read_bytes(), {}},
                        "Protocol: reading" + speed);
    FormContest writing({"protocol", "write " + subject, 1, makers[0].written_bytes(), {}},
                        "Protocol: writing" + speed);
    for (const std::string& backend : planning_backends(config, report)) {
        for (std::size_t i = 0; i < forms.size(); ++i) {
            reading.add(backend, forms[i].name, makers[i].reader(backend));
            if (Contender writer = makers[i].writer(backend);
                backend == "builtin" || !writer.row.uses_core_writer) {
                writing.add(backend, forms[i].name, std::move(writer));
            }
        }
    }
    std::move(reading).run(report);
    std::move(writing).run(report);
}

} // namespace
} // namespace jsonplug::bench::protocol

namespace jsonplug::bench {

void time_protocol(const Config& config, Report& report) {
    using namespace protocol;
    const std::size_t count = report.quick ? 500 : 2000;
    const auto builtin = load(Config{.backend = "builtin"});

    const std::string tagged = builtin->serialize(make_messages(count));
    const std::string untagged =
        builtin->serialize(builtin->deserialize<std::vector<MessageByShape>>(tagged));
    compare("unions",
            {list_of<Message>("a tagged variant", tagged),
             list_of<MessageByShape>("a variant by shape", untagged),
             list_of<std::unique_ptr<AnyMessage>>("polymorphic pointers", tagged)},
            config, report);

    const std::string diagnostics = builtin->serialize(make_diagnostics(count));
    compare("classes",
            {list_of<Diagnostic>("a plain struct", diagnostics),
             list_of<Constructed>("constructor", diagnostics),
             list_of<Accessed>("accessors", diagnostics),
             list_of<Flattened>("flatten", diagnostics), list_of<Bounded>("bounds", diagnostics)},
            config, report);
}

} // namespace jsonplug::bench
