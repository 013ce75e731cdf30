#pragma once

#include "binding/binder.hpp"

#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/result.hpp>

#include <utility>
#include <vector>

namespace jsonplug::detail {

/// `find_errors` stops after this many.
inline constexpr std::size_t most_errors = 100;

/// Passes events to a binder, and hands each fault to `Record` while its event is the latest. It
/// stops at the first, unless the job asks for all errors.
template <class Record> class FaultCollector {
public:
    FaultCollector(Binder& binder, const ReadJob& job, Record record)
        : binder_(&binder), sink_(binder.sink()), record_(std::move(record)),
          left_(job.all_errors != nullptr ? most_errors : 1) {}

    bool null() { return send(Event::value, &EventSink::null); }
    bool boolean(bool value) { return send(Event::value, &EventSink::boolean, value); }
    bool int64(std::int64_t value) { return send(Event::value, &EventSink::int64, value); }
    bool uint64(std::uint64_t value) { return send(Event::value, &EventSink::uint64, value); }
    bool real(double value) { return send(Event::value, &EventSink::real, value); }
    bool number(std::string_view text) { return send(Event::value, &EventSink::number, text); }
    bool string(std::string_view text) { return send(Event::value, &EventSink::string, text); }
    bool key(std::string_view text) { return send(Event::key, &EventSink::key, text); }
    bool begin_array() { return send(Event::value, &EventSink::begin_array); }
    bool end_array() { return send(Event::end, &EventSink::end_array); }
    bool begin_object() { return send(Event::value, &EventSink::begin_object); }
    bool end_object() { return send(Event::end, &EventSink::end_object); }

    bool foreign_scalar(TapeNode node) {
        return pass(Event::value, [&] { return binder_->foreign_scalar(node); });
    }
    bool integer_key(std::string_view digits) {
        return pass(Event::key, [&] { return binder_->integer_key(digits); });
    }

private:
    using Event = Binder::Event;

    template <class Member, class... Arguments>
    [[gnu::always_inline]] bool send(Event event, Member member, Arguments... arguments) {
        return pass(event, [=, this] { return (sink_.*member)(arguments...); });
    }

    template <class Send> [[gnu::always_inline]] bool pass(Event event, Send send_event) {
        while (!send_event()) [[unlikely]] {
            if (!record_fault()) {
                return false;
            }
            if (!binder_->resume(event)) {
                break;
            }
        }
        return true;
    }

    /// Answers whether to go on.
    [[gnu::cold, gnu::noinline]] bool record_fault() {
        if (!binder_->has_refused()) {
            return false;
        }
        record_(binder_->fault());
        return --left_ > 0 && binder_->fault().code != ErrorCode::too_deep;
    }

    Binder* binder_;
    EventSink sink_;
    Record record_;
    std::size_t left_;
};

/// The first of the errors. All of them also go where the job wants them.
inline Result<void> first_of(std::vector<Error> errors, const ReadJob& job) {
    Result<void> first = errors.empty() ? Result<void>() : Result<void>(errors.front());
    if (job.all_errors != nullptr) {
        *job.all_errors = std::move(errors);
    }
    return first;
}

} // namespace jsonplug::detail
