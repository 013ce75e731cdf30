#pragma once

#include <jsonplug/detail/type_builder.hpp>
#include <jsonplug/detail/uses.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace jsonplug::detail {

/// The place for one record after another. Each reuses the storage of the one before, unless
/// something of that one could show through.
template <class T> class LatestRecord {
public:
    LatestRecord() {
        if constexpr (can_be_overwritten) {
            // Threads make many of these, and finding out takes a walk through the plan.
            static const bool is_reusable = !keeps_old_state(reading_type<T>().descriptor());
            is_reused_ = is_reusable;
        }
    }

    /// `read_into(Type, void* object)` returns a Result<void>.
    template <class Read> void read(Read read_into) {
        if constexpr (can_be_overwritten) {
            if (is_reused_ && result_ && result_->has_value()) {
                const Result<void> status = read_into(reading_type<T>(), std::addressof(**result_));
                if (!status) {
                    refuse(status.error());
                }
                return;
            }
        }
        result_.emplace(try_read_new<T>(read_into));
    }

    void refuse(Error error) { result_.emplace(std::move(error)); }
    Result<T>& result() noexcept { return *result_; }

private:
    static constexpr bool can_be_overwritten =
        std::is_default_constructible_v<T> && std::is_move_assignable_v<T>;

    std::optional<Result<T>> result_;
    bool is_reused_ = false;
};

} // namespace jsonplug::detail
