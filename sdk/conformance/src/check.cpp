#include "cases.hpp"
#include "checks.hpp"
#include "format_subject.hpp"
#include "typed.hpp"

#include <jsonplug/abi/fast.h>
#include <jsonplug/backends.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>

namespace jsonplug::conformance {
namespace {

using std::chrono::milliseconds;

/// The plugin as a child process has it.
class Loaded {
public:
    Loaded(const std::filesystem::path& file, const Settings& settings)
        : plugin(open_plugin(file)), subject(plugin, settings.options) {
        config_.backend = plugin.name;
        (is_format() ? config_.formats : config_.plugins)[plugin.name] = {file, settings.options};
    }

    TypedSubject& typed() { return typed_ ? *typed_ : typed_.emplace(config_); }

    FormatSubject& format() { return format_ ? *format_ : format_.emplace(plugin, config_); }

    bool is_format() const {
        return plugin.extension != nullptr &&
               plugin.extension(JSONPLUG_FORMAT_ID, JSONPLUG_FORMAT_REVISION) != nullptr;
    }

    bool has_direct() const {
        return plugin.extension != nullptr &&
               plugin.extension(JSONPLUG_DIRECT_ID, JSONPLUG_DIRECT_REVISION) != nullptr;
    }

    const jsonplug_plugin& plugin;
    Subject subject;

private:
    Config config_;
    std::optional<TypedSubject> typed_;
    std::optional<FormatSubject> format_;
};

using Judge = Verdict (*)(Loaded&, std::string_view);

template <auto Function> Verdict by_events(Loaded& loaded, std::string_view text) {
    return Function(loaded.subject, text);
}

template <auto Method> Verdict by_types(Loaded& loaded, std::string_view text) {
    return (loaded.typed().*Method)(text);
}

template <auto Method> Verdict by_format(Loaded& loaded, std::string_view text) {
    return (loaded.format().*Method)(text);
}

// These are asked like checks, and return their result in the verdict's detail.
Verdict ask_identity(Loaded& loaded, std::string_view /*text*/) {
    const auto version = loaded.plugin.library_version;
    const char* library = version != nullptr ? version() : nullptr;
    return {Fault::none, std::string(loaded.plugin.name) + ", library version " +
                             (library != nullptr ? library : "unknown")};
}

Verdict ask_is_format(Loaded& loaded, std::string_view /*text*/) {
    return {Fault::none, loaded.is_format() ? "yes" : ""};
}

Verdict ask_no_writer(Loaded& loaded, std::string_view /*text*/) {
    return {Fault::none, loaded.subject.has_writer() ? "" : "the plugin has no writer"};
}

Verdict ask_no_direct(Loaded& loaded, std::string_view /*text*/) {
    return {Fault::none, loaded.has_direct() ? "" : "the plugin has no `direct` extension"};
}

struct Check {
    const char* name;
    Judge judge;
    std::vector<const Texts*> inputs;
    Judge reason_to_leave_out = nullptr;
};

/// What runs in the child. A request is a judge's address, which the child shares, and then the
/// input. An answer is the fault and then the detail.
class Server {
public:
    Server(const std::filesystem::path& file, Settings settings)
        : file_(std::filesystem::absolute(file)), settings_(std::move(settings)) {}

    std::string serve(std::string_view request) {
        Judge judge = nullptr;
        request.remove_prefix(request.copy(reinterpret_cast<char*>(&judge), sizeof judge));
        Verdict verdict;
        try {
            verdict = judge(loaded_ ? *loaded_ : loaded_.emplace(file_, settings_), request);
        } catch (const std::exception& error) {
            verdict = {Fault::own_failure, error.what()};
        }
        return static_cast<char>(verdict.fault) + verdict.detail;
    }

private:
    std::filesystem::path file_;
    Settings settings_;
    std::optional<Loaded> loaded_;
};

/// Runs checks in a child process, and keeps the report.
class Session {
public:
    Session(const std::filesystem::path& file, const Settings& settings)
        : settings_(settings),
          child_(std::bind_front(&Server::serve, std::make_shared<Server>(file, settings))) {
        const Verdict identity = run(ask_identity, {}, settings.timeout);
        if (identity.failed()) {
            throw std::runtime_error(identity.fault == Fault::own_failure
                                         ? identity.detail
                                         : "while loading " + file.string() + ", " +
                                               identity.detail);
        }
        report.plugin = identity.detail;
        is_format = !run(ask_is_format, {}, settings.timeout).detail.empty();
    }

    void perform(const Check& check) {
        CheckResult result{.name = check.name, .left_out = {}};
        if (has_found(Fault::hang)) {
            result.left_out = "the plugin hangs";
        } else if (child_.is_lost()) {
            result.left_out = "the plugin has crashed";
        } else if (check.reason_to_leave_out != nullptr) {
            result.left_out = run(check.reason_to_leave_out, {}, settings_.timeout).detail;
        }
        // More failures would say nothing new, and each crash costs a process.
        constexpr std::size_t enough_failures = 100;
        for (const Texts* texts : check.inputs) {
            for (const std::string& text : *texts) {
                if (!result.left_out.empty() || result.failed == enough_failures ||
                    has_found(Fault::hang) || child_.is_lost()) {
                    break;
                }
                ++result.cases;
                result.failed += passes(check, text) ? 0U : 1U;
            }
        }
        report.checks.push_back(std::move(result));
    }

    Report report;
    bool is_format = false;

private:
    Verdict run(Judge judge, std::string_view text, milliseconds timeout) {
        std::string request(reinterpret_cast<const char*>(&judge), sizeof judge);
        const Child::Answer answer = child_.ask(request.append(text), timeout);
        switch (answer.kind) {
        case Child::Answer::Kind::given:
            return {static_cast<Fault>(answer.text.at(0)), answer.text.substr(1)};
        case Child::Answer::Kind::hit_guard:
            return {Fault::outside_input, "the plugin read outside its input, or wrote to it"};
        case Child::Answer::Kind::timed_out:
            return {Fault::hang,
                    "the plugin did not return within " + std::to_string(timeout.count()) + " ms"};
        default:
            return {Fault::crash, "the plugin crashed (" + answer.text + ')'};
        }
    }

    bool has_found(Fault fault) const {
        return std::ranges::count(report.failures, fault, &Failure::fault) > 0;
    }

    bool passes(const Check& check, const std::string& text) {
        const Verdict verdict = run(check.judge, text, settings_.timeout);
        if (!verdict.failed()) {
            if (!verdict.detail.empty()) {
                note_decline(verdict.detail, text);
            }
            return true;
        }
        if (!has_found(verdict.fault)) {
            Failure failure{check.name, verdict.fault, text, verdict.detail,
                            std::string(is_format ? format_advice_for(verdict.fault)
                                                  : advice_for(verdict.fault))};
            shrink(check.judge, failure);
            report.failures.push_back(std::move(failure));
        }
        return false;
    }

    void note_decline(const std::string& reason, const std::string& text) {
        auto decline = std::ranges::find(report.declines, reason, &Decline::reason);
        if (decline == report.declines.end()) {
            decline = report.declines.insert(decline, {reason, 0, text});
        }
        ++decline->count;
        if (text.size() < decline->smallest_input.size()) {
            decline->smallest_input = text;
        }
    }

    /// Removes ever smaller runs of bytes while the same fault shows. The result is tried in a
    /// new process, so that it is known to fail by itself.
    void shrink(Judge judge, Failure& failure) {
        if (child_.is_lost()) {
            return;
        }
        const bool hangs = failure.fault == Fault::hang;
        const milliseconds timeout = hangs ? settings_.timeout / 20 : settings_.timeout;
        const auto deadline = std::chrono::steady_clock::now() + settings_.timeout;
        std::string input = failure.input;
        const auto replaces = [&](std::string smaller) {
            if (std::chrono::steady_clock::now() > deadline || child_.is_lost() ||
                run(judge, smaller, timeout).fault != failure.fault) {
                return false;
            }
            input = std::move(smaller);
            return true;
        };
        for (std::size_t before = SIZE_MAX; input.size() < before;) {
            before = input.size();
            for (std::size_t size = before; size > 0; size = size > 8 ? size / 2 : size - 1) {
                // Brackets go only in pairs.
                while (input.size() >= 2 * size &&
                       replaces(input.substr(size, input.size() - 2 * size))) {
                }
                const std::size_t step = input.size() > 200 ? size : 1;
                for (std::size_t at = 0;
                     at + size <= input.size() && std::chrono::steady_clock::now() < deadline;) {
                    at += replaces(std::string(input).erase(at, size)) ? 0 : step;
                }
            }
        }
        if ((hangs && input == failure.input) || child_.is_lost()) {
            return;
        }
        child_.stop();
        if (Verdict alone = run(judge, input, settings_.timeout); alone.fault == failure.fault) {
            failure.input = std::move(input);
            failure.problem = std::move(alone.detail);
        } else {
            failure.problem += " (not always: it depends on earlier documents, or on timing)";
        }
    }

    const Settings& settings_;
    Child child_;
};

std::vector<Check> json_checks(const Cases& all, const Texts& plain) {
    return {
        {"events", by_events<check_reading>, {&all.documents}},
        {"false accepts", by_events<check_reading>, {&all.malformed}},
        {"numbers", by_events<check_reading>, {&all.numbers}},
        {"unicode", by_events<check_reading>, {&all.strings}},
        {"skipping", by_events<check_skipping>, {&all.members}},
        {"depth", by_events<check_depth>, {&all.nested}},
        {"bounds", by_events<check_bounds>, {&all.edges}},
        {"stop", by_events<check_stopping>, {&all.samples}},
        {"locale", by_events<check_locale>, {&all.samples}},
        {"re-entry", by_events<check_reentry>, {&all.samples}},
        {"threads", by_events<check_threads>, {&all.samples}},
        {"writer",
         by_events<check_writing>,
         {&all.documents, &all.numbers, &all.strings, &all.nested},
         ask_no_writer},
        {"writer raw", by_events<check_raw_writing>, {&all.documents}, ask_no_writer},
        {"writer stop", by_events<check_stopped_writing>, {&all.samples}, ask_no_writer},
        {"typed", by_types<&TypedSubject::check_typed>, {&all.typed}},
        {"direct", by_types<&TypedSubject::check_direct_is_used>, {&plain}, ask_no_direct},
    };
}

std::vector<Check> format_checks(const Cases& all, const Texts& plain, const Texts& forms) {
    using Format = FormatSubject;
    return {
        {"round trip",
         by_format<&Format::check_round_trip>,
         {&all.documents, &all.numbers, &all.strings, &all.nested}},
        {"forms", by_format<&Format::check_forms>, {&forms}},
        {"depth", by_format<&Format::check_depth>, {&all.samples, &all.nested}},
        {"ends", by_format<&Format::check_ends>, {&all.samples, &forms, &plain}},
        {"damage", by_format<&Format::check_damage>, {&all.samples, &forms, &plain}},
        {"output", by_format<&Format::check_output>, {&all.samples, &all.strings}},
        {"threads", by_format<&Format::check_threads>, {&all.samples}},
        {"typed", by_format<&Format::check_typed>, {&all.typed}},
        {"direct", by_format<&Format::check_direct_is_used>, {&plain}, ask_no_direct},
    };
}

} // namespace

Report check(const std::filesystem::path& plugin_file, const Settings& settings) {
    Session session(plugin_file, settings);
    const Cases all(settings);
    const Texts plain = TypedSubject::plain_documents();
    const Texts forms = FormatSubject::form_documents();
    for (const Check& each :
         session.is_format ? format_checks(all, plain, forms) : json_checks(all, plain)) {
        session.perform(each);
    }
    return std::move(session.report);
}

} // namespace jsonplug::conformance
