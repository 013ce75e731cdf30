#pragma once

#include <jsonplug/abi/type.h>

#include <utility>

// The rule that keeps converters from running more than twice in a call, and that keeps the work
// from doubling with each level where converters call a serializer again.
namespace jsonplug::detail {

/// While one exists, the thread is doing a document for the second time. Calls that converters
/// make meanwhile skip their own first attempt.
class FinalAttempt {
public:
    FinalAttempt() noexcept : was_running_(std::exchange(running, true)) {}
    FinalAttempt(const FinalAttempt&) = delete;
    FinalAttempt& operator=(const FinalAttempt&) = delete;
    ~FinalAttempt() { running = was_running_; }

    static bool is_running() noexcept { return running; }

private:
    static inline constinit thread_local bool running = false;

    bool was_running_;
};

/// Whether reading or writing this type can run a converter, an accessor or a check.
bool runs_application_code(const jsonplug_type& type);

/// Whether `direct` may try an alternative in vain, and so succeed with an exception held.
bool chooses_by_shape(const jsonplug_type& type);

/// After `direct` stopped: rethrows what a descriptor function caught, unless that is a refusal,
/// which the final attempt meets again and words.
void rethrow_unless_refusal();

} // namespace jsonplug::detail
