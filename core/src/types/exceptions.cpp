#include "types/exceptions.hpp"

#include "text/wording.hpp"

#include <jsonplug/detail/guarded.hpp>

#include <utility>

namespace jsonplug::detail {

void hold_current_exception(Context& context) {
    // The unwinding of a cancelled thread is no C++ exception, and must not be stopped.
    context.exception = std::current_exception();
    if (!context.exception) {
        throw;
    }
}

std::optional<Mistake> refusal_in(const std::exception_ptr& exception) {
    try {
        std::rethrow_exception(exception);
    } catch (const ConversionError& refusal) {
        return Mistake{refusal.code, refusal.what()};
    } catch (const Error& inner) {
        // From a call that the application made inside its converter, so its place is in there.
        return Mistake{inner.code,
                       inner.path.empty()
                           ? inner.reason
                           : inner.reason + " (at " + shortened(inner.path) + " inside the value)"};
    } catch (...) {
        return std::nullopt;
    }
}

bool drop_refusal(Context& context) noexcept {
    if (context.exception &&
        guarded(context, [&] { return refusal_in(context.exception).has_value(); })) {
        context.exception = nullptr;
    }
    return !context.exception;
}

void rethrow_failure(Context& context) {
    if (!context.exception) {
        throw std::bad_alloc();
    }
    std::rethrow_exception(std::exchange(context.exception, nullptr));
}

} // namespace jsonplug::detail
