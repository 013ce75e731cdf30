#pragma once

#include "settings/places.hpp"

namespace jsonplug::detail {

class TapeBuilder;

/// What the layers have at one place, of which the last wins. Objects merge, and all else replaces.
class Stack {
public:
    struct Member;
    /// The mark of an object that only the path of a variable or an assignment implies.
    static constexpr std::uint32_t implied = 1;

    explicit Stack(const Node* type) noexcept : type_(type) {}

    void push(const Part& part);
    bool is_empty() const noexcept { return parts_.empty(); }
    const Part& top() const noexcept { return *parts_.back(); }
    const Node* declared_type() const noexcept { return type_; }
    /// The same, or the alternative that a tag has named.
    const Node* type() const noexcept {
        return alternative_ != nullptr && alternative_->tagged != nullptr ? alternative_->tagged
                                                                          : type_;
    }

    /// Of objects. A key that one layer repeats comes twice, so that reading refuses it.
    std::vector<Member> members() const;
    /// Empty where no layer has it.
    Stack child(std::string_view step) const;

    /// Puts the merged value on a tape. False if that has stopped.
    bool send(TapeBuilder& builder, bool is_root = true) const;

private:
    const Node* type_;
    /// Of a variant with a tag: the one that the layers name.
    const Alternative* alternative_ = nullptr;
    std::vector<const Part*> parts_;
};

struct Stack::Member {
    const Part* key;
    Place place;
    Stack value;
};

} // namespace jsonplug::detail
