#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/detail/text_store.hpp>
#include <jsonplug/error.hpp>

#include <algorithm>

namespace jsonplug::detail {

char* TextStore::take(std::size_t size) {
    while (block_ < blocks_.size() && blocks_[block_].size - used_ < size) {
        ++block_;
        used_ = 0;
    }
    if (block_ == blocks_.size()) {
        const std::size_t room = std::max(size, blocks_.empty() ? 256 : 2 * blocks_.back().size);
        blocks_.push_back({std::make_unique_for_overwrite<char[]>(room), room});
    }
    return blocks_[block_].bytes.get() + std::exchange(used_, used_ + size);
}

char* room_to_borrow(std::size_t size, Context& context) {
    if (context.lender == nullptr) {
        throw ConversionError("a view can only be read by borrow", ErrorCode::config);
    }
    return static_cast<TextStore*>(context.lender)->take(size);
}

const char* copy_to_borrow(Text text, Context& context) noexcept {
    return guarded(context, [&]() -> const char* {
        char* const copy = room_to_borrow(text.size, context);
        text.view().copy(copy, text.size);
        return copy;
    });
}

} // namespace jsonplug::detail
