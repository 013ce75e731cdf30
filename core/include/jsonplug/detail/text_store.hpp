#pragma once

#include <jsonplug/detail/type_info.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace jsonplug::detail {

/// Keeps the texts that views cannot find in the input. It frees nothing until it ends, so a view
/// that a failed read has left behind still points to memory.
class JSONPLUG_API TextStore : public codec::Lender {
public:
    /// Starts over in the memory that it has.
    void start(Text lasting_input) noexcept {
        input = lasting_input;
        block_ = used_ = 0;
    }

    /// Room for a text.
    char* take(std::size_t size);

private:
    struct Block {
        std::unique_ptr<char[]> bytes;
        std::size_t size;
    };

    std::vector<Block> blocks_;
    std::size_t block_ = 0;
    std::size_t used_ = 0;
};

/// Room in the read's store. It throws ConversionError in a read that does not borrow.
JSONPLUG_API char* room_to_borrow(std::size_t size, Context& context);
/// A copy there, or null after a failure.
JSONPLUG_API const char* copy_to_borrow(Text text, Context& context) noexcept;

/// The descriptor function of a view.
template <class View>
bool assign_view(void* object, const char* bytes, std::size_t size, Context& context) noexcept {
    if (context.lender == nullptr || !context.lender->has(bytes)) [[unlikely]] {
        bytes = copy_to_borrow({bytes, size}, context);
        if (bytes == nullptr) {
            return false;
        }
    }
    *static_cast<View*>(object) =
        View(reinterpret_cast<const typename View::value_type*>(bytes), size);
    return true;
}

} // namespace jsonplug::detail
