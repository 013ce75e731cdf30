#pragma once

#include "text/position.hpp"
#include "text/utf8.hpp"

#include <jsonplug/error.hpp>
#include <jsonplug/options.hpp>

#include <string>
#include <string_view>

namespace jsonplug::detail {

/// The part of a long input that has arrived and is not yet done with.
class PendingText {
public:
    std::string_view text() const noexcept {
        return {bytes_.data() + start_, bytes_.size() - start_};
    }

    /// Where `text` starts in the whole input. Lines and columns are counted only on demand, since
    /// that is quicker over a long stretch than record by record.
    Position position() const noexcept {
        if (counted_ != start_) {
            position_ = advance(position_, {bytes_.data() + counted_, start_ - counted_});
            counted_ = start_;
        }
        return position_;
    }

    void drop(std::size_t size) noexcept { start_ += size; }

    /// For text that is known to be so many whole lines.
    void drop_lines(std::size_t size, std::size_t count) noexcept {
        position();
        position_ = {position_.offset + size, position_.line + count, 1};
        counted_ = start_ += size;
    }

    /// The mark takes up no column.
    void drop_byte_order_mark() noexcept {
        position_ = position();
        position_.offset += byte_order_mark.size();
        counted_ = start_ += byte_order_mark.size();
    }

    /// The string to append more input to. Views of the text end here.
    std::string& storage() {
        // Moving no more than is freed keeps the time linear.
        if (start_ >= text().size()) {
            position();
            bytes_.erase(0, start_);
            counted_ = start_ = 0;
        }
        return bytes_;
    }

private:
    std::string bytes_;
    std::size_t start_ = 0;
    /// `position_` is that of this index.
    mutable std::size_t counted_ = 0;
    mutable Position position_ = first_position;
};

/// The offset of the first thing in `text` that is neither space nor an allowed comment.
std::size_t content_offset(std::string_view text, const ReadOptions& options);

/// Moves an error from the coordinates of a record, which begins at `start`, to those of the whole
/// input.
Error in_whole_input(const Error& error, Position start, const std::string& file = {},
                     const std::string& path_prefix = {});

} // namespace jsonplug::detail
