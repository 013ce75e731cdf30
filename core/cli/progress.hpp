#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <string>
#include <thread>

namespace jsonplug::cli {

/// One line on a terminal's standard error, which appears once the work has taken two seconds and
/// is gone at the end. Elsewhere it shows nothing.
class Progress {
public:
    /// `size` is that of the input in bytes, or 0 if that is not known.
    explicit Progress(std::string label, std::uintmax_t size = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// So many bytes of the input have been taken in all.
    void reach(std::uintmax_t bytes) noexcept { bytes_.store(bytes, std::memory_order_relaxed); }

    /// Call it before writing to the terminal. If `until_end`, the line does not come back.
    static void make_way(bool until_end);

private:
    void keep_drawing();

    std::string label_;
    std::uintmax_t size_;
    std::atomic<std::uintmax_t> bytes_ = 0;
    bool has_ended_ = false;
    std::condition_variable ended_;
    std::thread painter_;
};

} // namespace jsonplug::cli
