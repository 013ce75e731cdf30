#include "feed.hpp"

#include "console.hpp"

#include <cerrno>
#include <system_error>

namespace jsonplug::cli {

std::string_view Feed::start_of_long_stream() {
    source_.read(block_.data(), std::ssize(block_));
    offer(source_.gcount());
    return source_.good() ? std::string_view(block_) : std::string_view();
}

Feed::int_type Feed::underflow() {
    char* const block = block_.data();
    std::streamsize count = source_.readsome(block, std::ssize(block_));
    if (count == 0) {
        flush_output();
        // Nothing tells how much will come, but a line is worth waiting for.
        while (count < std::ssize(block_) && source_.get(block[count])) {
            if (block[count++] == '\n' || source_.rdbuf()->in_avail() > 0) {
                break;
            }
        }
    }
    offer(count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block[0]);
}

void Feed::offer(std::streamsize count) {
    if (source_.bad()) {
        throw Error(ErrorCode::io, "cannot read: " + std::generic_category().message(errno));
    }
    setg(block_.data(), block_.data(), block_.data() + count);
    bytes_ += static_cast<std::uintmax_t>(count);
    progress_.reach(bytes_);
}

} // namespace jsonplug::cli
