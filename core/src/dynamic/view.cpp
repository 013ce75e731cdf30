#include "dynamic/access_errors.hpp"
#include "dynamic/pointer.hpp"
#include "dynamic/tape.hpp"
#include "text/wording.hpp"

#include <jsonplug/document.hpp>

namespace jsonplug {
namespace {

/// Moves `view` along the pointer as far as that leads, and returns the number of steps taken.
std::size_t follow(const detail::Pointer& pointer, View& view) {
    std::size_t step = 0;
    for (; step < pointer.size(); ++step) {
        std::optional<View> child = view.find(pointer.key(step));
        if (const auto index = pointer.index(step);
            view.is_array() && index && *index < view.size()) {
            child = view[*index];
        }
        if (!child) {
            break;
        }
        view = *child;
    }
    return step;
}

std::size_t element_count(View view) noexcept {
    return view.is_array() ? view.node().count() : 0;
}

} // namespace

Value::Kind View::kind() const noexcept {
    using enum Value::Kind;
    return is_string()    ? string
           : is_integer() ? integer
           : is_number()  ? real
           : is_object()  ? object
           : is_array()   ? array
           : is_bool()    ? boolean
                          : null;
}

std::string_view View::other_string() const {
    if (is(codec::node::foreign)) {
        throw Error(ErrorCode::type_mismatch, detail::found_foreign(node_.form_text()));
    }
    if (!node_.has_form()) {
        throw detail::wrong_kind("a string", kind());
    }
    return node_.form_text();
}

std::size_t View::size() const {
    if (!node_.is_container() && !is_null()) {
        throw detail::wrong_kind("an array or an object", kind());
    }
    return is_null() ? 0 : node_.count();
}

codec::TapeChildren<View> View::elements() const {
    if (!is_array() && !is_null()) {
        throw detail::wrong_kind("an array", kind());
    }
    return is_null() ? codec::TapeChildren<View>() : codec::TapeChildren<View>(node_);
}

codec::TapeChildren<View::Member> View::members() const {
    if (!is_object() && !is_null()) {
        throw detail::wrong_kind("an object", kind());
    }
    return is_null() ? codec::TapeChildren<Member>() : codec::TapeChildren<Member>(node_);
}

std::optional<View> View::find(std::string_view key) const noexcept {
    const auto value = is_object() ? detail::find_member(node_, key) : std::nullopt;
    return value ? std::optional(View(*value)) : std::nullopt;
}

View View::operator[](std::string_view key) const {
    if (const auto value = find(key)) {
        return *value;
    }
    throw detail::no_member(key, kind());
}

View View::operator[](std::size_t index) const {
    if (index >= element_count(*this)) {
        throw detail::no_element(index, kind(), element_count(*this));
    }
    return View(detail::element_at(node_, index));
}

View View::at_pointer(std::string_view pointer) const {
    const detail::Pointer steps(pointer);
    View view = *this;
    if (const std::size_t taken = follow(steps, view); taken < steps.size()) {
        throw steps.dead_end(taken, view.kind(), element_count(view));
    }
    return view;
}

std::optional<View> View::find_pointer(std::string_view pointer) const {
    const detail::Pointer steps(pointer);
    View view = *this;
    return follow(steps, view) == steps.size() ? std::optional(view) : std::nullopt;
}

View View::member_or_null(std::string_view key) const {
    if (!is_object()) {
        throw detail::no_member(key, kind());
    }
    return find(key).value_or(View());
}

std::string View::value(std::string_view key, const char* fallback) const {
    return std::string(value(key, std::string_view(fallback == nullptr ? "" : fallback)));
}

bool View::operator==(const View& other) const {
    return as<Value>() == other.as<Value>();
}

} // namespace jsonplug
