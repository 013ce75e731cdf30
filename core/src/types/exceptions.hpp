#pragma once

#include "text/codec.hpp"
#include "text/mistake.hpp"

#include <jsonplug/detail/guarded.hpp>

#include <optional>

// What becomes of an exception that one of a plan's functions has left in its context.
namespace jsonplug::detail {

/// The mistake, if the application's code threw in order to refuse a value.
std::optional<Mistake> refusal_in(const std::exception_ptr& exception);

/// Forgets such an exception. False if the context has another one.
bool drop_refusal(Context& context) noexcept;

/// Throws the context's exception. A function that fails without one has no memory.
[[noreturn]] void rethrow_failure(Context& context);

/// The result of a function that takes a context. If that is false or null, it throws the failure.
template <class Work> auto succeeded(Work work) {
    Context context;
    const auto result = work(context);
    if (!result) {
        rethrow_failure(context);
    }
    return result;
}

/// Leaves a ConversionError in the context, and returns false.
template <class Word> bool refuse_as(ErrorCode code, Context& context, Word word) {
    return guarded(context, [&] {
        context.exception = std::make_exception_ptr(ConversionError(word(), code));
        return false;
    });
}

} // namespace jsonplug::detail
