#include "engine/text_reading.hpp"

#include "binding/fault_collector.hpp"
#include "engine/workspace.hpp"
#include "json/locate.hpp"
#include "json/reference_parser.hpp"

#include <jsonplug/backends.hpp>

namespace jsonplug {
namespace detail {
namespace {

/// One fault at most, unless the job asks for all.
std::vector<Fault> find_faults(std::string_view text, const ReadJob& job) {
    WorkspaceLease workspace;
    workspace.used_for(text.size());
    workspace->text_look_ahead.reset(text);
    Binder& binder = workspace->binder;
    const Binder::Scope reading(binder, job, workspace->text_look_ahead);
    ReferenceParser parser(text, job.max_depth, workspace->unescaped);
    std::vector<Fault> faults;
    FaultCollector collector(binder, job, [&](const Fault& fault) {
        faults.emplace_back(fault).offset = parser.token_offset();
    });
    const ReferenceParser::End end = parser.parse(collector);
    binder.rethrow_caught();
    if (end == ReferenceParser::End::invalid) {
        faults.push_back(std::move(parser.fault()));
    }
    return faults;
}

} // namespace

Result<void> read_by_reference(std::string_view text, std::string_view original,
                               const ReadJob& job) {
    std::vector<Error> errors;
    for (Fault& fault : find_faults(text, job)) {
        errors.push_back(locate(std::move(fault), text, original));
    }
    return first_of(std::move(errors), job);
}

bool fits_by_reference(std::string_view text, const ReadJob& job) {
    return find_faults(text, job).empty();
}

} // namespace detail

Result<void> reference_parse(std::string_view text, const EventSink& sink, const Limits& limits) {
    using detail::ReferenceParser;
    if (text.size() > limits.max_bytes) {
        return detail::too_large(limits.max_bytes);
    }
    std::string scratch;
    ReferenceParser parser(text, std::min(limits.max_depth, Limits::highest_max_depth), scratch);
    switch (parser.parse(sink)) {
    case ReferenceParser::End::complete:
        return {};
    case ReferenceParser::End::stopped:
        return detail::locate(
            {ErrorCode::backend_failure, "the sink stopped the parser", parser.token_offset()},
            text, text);
    default:
        return detail::locate(std::move(parser.fault()), text, text);
    }
}

} // namespace jsonplug
