#include "dynamic/tape.hpp"
#include "engine/engine.hpp"
#include "text/wording.hpp"

#include <jsonplug/document.hpp>

#include <ostream>

namespace jsonplug {
namespace {

[[noreturn]] void refuse_kind(const char* expected, View view) {
    const char* found = view.is_null()     ? "null"
                        : view.is_bool()   ? "a boolean"
                        : view.is_number() ? "a number"
                        : view.is_string() ? "a string"
                        : view.is_array()  ? "an array"
                                           : "an object";
    throw Error(ErrorCode::type_mismatch, std::string("expected ") + expected + ", found " + found);
}

} // namespace

std::string_view View::other_string() const {
    if (!node_.has_form()) {
        refuse_kind("a string", *this);
    }
    if (is(JSONPLUG_NODE_INSTANT) && node_.form_text().empty()) {
        throw Error(ErrorCode::out_of_range, "the time is outside the years 0000 to 9999");
    }
    return node_.form_text();
}

void View::convert(Type type, void* object) const {
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    if (const auto status = core.try_deserialize_into(core.serialize(*this), type, object);
        !status) {
        throw Error(status.error().code, status.error().reason, status.error().path);
    }
}

std::size_t View::size() const {
    if (!node_.is_container()) {
        refuse_kind("an array or an object", *this);
    }
    return node_.count();
}

detail::TapeChildren<View> View::elements() const {
    if (!is_array()) {
        refuse_kind("an array", *this);
    }
    return detail::TapeChildren<View>(node_);
}

detail::TapeChildren<View::Member> View::members() const {
    if (!is_object()) {
        refuse_kind("an object", *this);
    }
    return detail::TapeChildren<Member>(node_);
}

std::optional<View> View::find(std::string_view key) const noexcept {
    const auto value = is_object() ? detail::find_member(node_, key) : std::nullopt;
    return value ? std::optional(View(*value)) : std::nullopt;
}

View View::operator[](std::string_view key) const {
    if (const auto value = find(key)) {
        return *value;
    }
    if (!is_object()) {
        refuse_kind("an object", *this);
    }
    throw Error(ErrorCode::missing_field, "missing field " + detail::in_quotes(key));
}

View View::operator[](std::size_t index) const {
    if (index >= elements().size()) {
        throw Error(ErrorCode::wrong_length, "there is no element " + std::to_string(index) +
                                                 " in an array of " + std::to_string(size()));
    }
    return View(detail::element_at(node_, index));
}

bool View::operator==(const View& other) const {
    return as<Value>() == other.as<Value>();
}

std::ostream& operator<<(std::ostream& out, View view) {
    return out << view.as<Value>();
}

} // namespace jsonplug
