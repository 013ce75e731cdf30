#pragma once

#include "dynamic/tape_builder.hpp"
#include "text/fault.hpp"

#include <jsonplug/common/item.hpp>

#include <bitset>
#include <optional>

namespace jsonplug::detail {

/// Puts a decoder's items on a verbatim tape. It checks all that is the same in every format:
/// UTF-8, the depth, the kinds of keys, and which values JSON's model has.
class TapeFiller : public jsonplug_decoding {
public:
    /// The builder has been started.
    TapeFiller(TapeBuilder& builder, std::uint32_t depth_limit, jsonplug_refusal& room) noexcept
        : jsonplug_decoding{depth_limit, take_item, &room}, builder_(&builder) {}

    /// Why it stopped the decoder, if the document is to blame.
    std::optional<Fault> fault;

    /// Whether one whole value has come, and nothing else.
    bool is_complete() const noexcept {
        return !has_stopped_ && depth_ == 0 && !hidden_from_ && builder_->complete();
    }

private:
    static bool take_item(const jsonplug_decoding* self, const jsonplug_item* item,
                          std::size_t offset) noexcept;

    bool add(const Item& item);
    bool pass_hidden(const Item& item);
    bool add_key(const Item& item);
    bool add_value(const Item& item);
    bool add_integer(const Item& item) noexcept;
    bool add_time_text(std::string_view text);
    bool refuse(ErrorCode code, std::string reason);

    TapeBuilder* builder_;
    std::size_t offset_ = 0;
    std::uint32_t depth_ = 0;
    /// By depth. At 0 is the root, which has no key.
    std::bitset<Limits::highest_max_depth + 1> is_object_;
    bool wants_key_ = false;
    bool has_stopped_ = false;
    /// The depth of the foreign value whose content is being passed.
    std::optional<std::uint32_t> hidden_from_;
};

} // namespace jsonplug::detail
