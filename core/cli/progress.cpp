#include "progress.hpp"

#include "platform/system.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

namespace jsonplug::cli {
namespace {

using namespace std::chrono_literals;

/// The terminal has one last line, whoever draws on it.
struct LastLine {
    /// Spaces wipe it on any terminal, with no escape sequence.
    void draw(const std::string& text) {
        const std::string wipe = width == 0 ? "" : "\r" + std::string(width, ' ') + "\r";
        std::fputs((wipe + text).c_str(), stderr);
        width = text.size();
    }

    std::mutex mutex;
    std::size_t width = 0;
    bool is_taken = false;
} last_line;

/// A line that wraps could not be wiped.
std::string short_label(std::string label) {
    constexpr std::size_t longest = 30;
    std::ranges::replace_if(label, [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    if (label.size() <= longest) {
        return label;
    }
    const auto start = std::find_if(label.end() - longest, label.end(), [](char c) {
        return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U;
    });
    return "..." + std::string(start, label.end());
}

} // namespace

Progress::Progress(std::string label, std::uintmax_t size)
    : label_(short_label(std::move(label))), size_(size) {
    if (is_terminal(stderr)) {
        const std::lock_guard lock(last_line.mutex);
        last_line.is_taken = false;
        painter_ = std::thread(&Progress::keep_drawing, this);
    }
}

Progress::~Progress() {
    if (painter_.joinable()) {
        {
            const std::lock_guard lock(last_line.mutex);
            has_ended_ = true;
            last_line.draw("");
        }
        ended_.notify_one();
        painter_.join();
    }
}

void Progress::make_way(bool until_end) {
    const std::lock_guard lock(last_line.mutex);
    last_line.draw("");
    last_line.is_taken = last_line.is_taken || until_end;
}

void Progress::keep_drawing() {
    constexpr std::uintmax_t megabyte = 1'000'000;
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(last_line.mutex);
    for (auto wait = 2000ms; !ended_.wait_for(lock, wait, [this] { return has_ended_; });
         wait = 250ms) {
        const std::uintmax_t bytes = bytes_.load(std::memory_order_relaxed);
        // Input that trickles in is waited for, which is no work.
        if (last_line.is_taken || (size_ == 0 && bytes < megabyte)) {
            continue;
        }
        const std::string amount = size_ == 0 ? std::to_string(bytes / megabyte) + " MB, "
                                   : bytes > 0 && bytes < size_
                                       ? std::to_string(100 * bytes / size_) + "%, "
                                       : "";
        last_line.draw(label_ + ": " + amount +
                       std::to_string((std::chrono::steady_clock::now() - start) / 1s) + " s");
    }
}

} // namespace jsonplug::cli
