#include "backend/shadow.hpp"

#include "types/type_plan.hpp"

#include <jsonplug/jsonplug.hpp>

#include <cmath>

namespace jsonplug::detail {
namespace {

using Clock = std::chrono::steady_clock;

void differ(ShadowReport& report, std::string path, std::string difference) {
    report.agreed = false;
    report.path = std::move(path);
    report.difference = std::move(difference);
}

/// Only an error's code is told: its message may quote the document.
std::string verdict(const Result<void>& status) {
    return status ? "a value" : "the error " + std::string(to_string(status.error().code));
}

/// Types need not have `==`, so objects are compared by what they write.
std::optional<std::string> first_difference(const Node& type, const void* a, const void* b) {
    const JsonObjectSerializer& core = unlimited_builtin();
    const auto text_a = core.try_serialize(Type(type), a);
    const auto text_b = core.try_serialize(Type(type), b);
    if (!text_a || !text_b) {
        const bool alike = !text_a && !text_b && text_a.error() == text_b.error();
        return alike ? std::nullopt : std::optional((text_a ? text_b : text_a).error().path);
    }
    if (*text_a == *text_b) {
        return std::nullopt;
    }
    return jsonplug::first_difference(core.deserialize<Value>(*text_a),
                                      core.deserialize<Value>(*text_b));
}

} // namespace

Shadow::Shadow(const std::shared_ptr<const Backend>& backend, const Config& config)
    : second_(backend, backend, config.limits, config.read), config_(config.shadow) {}

Result<void> Shadow::read(const Engine& primary, const Source& source, const ReadJob& job) {
    if (!takes_sample()) {
        return primary.read_source(source, job);
    }
    ShadowReport report;
    const auto start = Clock::now();
    Result<void> status = primary.read_source(source, job);
    report.primary_time = Clock::now() - start;
    try {
        compare(primary, source, job, status, report);
    } catch (...) {
        // Short enough to need no allocation, which may be what failed.
        differ(report, {}, "shadow threw");
    }
    record(report);
    return status;
}

bool Shadow::takes_sample() noexcept {
    const auto call = static_cast<double>(calls_.fetch_add(1, std::memory_order_relaxed));
    return std::ceil((call + 1) * config_.sample_rate) > std::ceil(call * config_.sample_rate);
}

void Shadow::compare(const Engine& primary, const Source& source, const ReadJob& job,
                     const Result<void>& status, ShadowReport& report) const {
    // The caller's own object may be of a class that has no default constructor.
    const Node& created = for_creating(*job.type);
    const auto into = [&](const std::shared_ptr<void>& object) {
        return ReadJob{&created, object.get(), job.options, nullptr, job.lender};
    };
    const std::shared_ptr<void> shadowed = make_object(created);
    const auto start = Clock::now();
    const Result<void> shadow_status = second_.read_source(source, into(shadowed));
    report.shadow_time = Clock::now() - start;

    if (!status || !shadow_status) {
        if (status || shadow_status || status.error() != shadow_status.error()) {
            differ(report, (status ? shadow_status : status).error().path,
                   "the primary gave " + verdict(status) + ", the shadow " +
                       verdict(shadow_status));
        }
    } else if (!job.type->is_writable) {
        // Such objects cannot be compared, so what the two backends read as any value is.
        Value first;
        Value second;
        const Node& any = type_of<Value>().descriptor();
        const bool are_read = primary.read_source(source, {&any, &first, job.options}) &&
                              second_.read_source(source, {&any, &second, job.options});
        if (auto path = are_read ? jsonplug::first_difference(first, second) : std::nullopt) {
            differ(report, std::move(*path), "the values differ");
        }
    } else if (auto path = first_difference(*job.type, job.object, shadowed.get())) {
        // A reused target may differ in harmless ways, such as the order of a hash map.
        const std::shared_ptr<void> fresh = make_object(created);
        if (primary.read_source(source, into(fresh))) {
            path = first_difference(*job.type, fresh.get(), shadowed.get());
        }
        if (path) {
            differ(report, std::move(*path), "the values differ");
        }
    }
}

void Shadow::record(const ShadowReport& report) noexcept {
    ++reads_;
    differences_ += report.agreed ? 0 : 1;
    primary_nanoseconds_ += report.primary_time.count();
    shadow_nanoseconds_ += report.shadow_time.count();
    try {
        if (config_.on_report) {
            config_.on_report(report);
        }
    } catch (...) {
        // The caller gets the primary's result whatever happens here.
        return;
    }
}

ShadowStats Shadow::stats() const noexcept {
    return {reads_, differences_, std::chrono::nanoseconds(primary_nanoseconds_),
            std::chrono::nanoseconds(shadow_nanoseconds_)};
}

} // namespace jsonplug::detail
