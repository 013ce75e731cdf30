#include "binding/walk_trail.hpp"

#include "binding/expectations.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"

#include <cmath>

namespace jsonplug::detail {

bool WalkTrail::failed_at(std::string_view key) {
    steps_.emplace_back(key);
    return false;
}

bool WalkTrail::failed_at(std::size_t index) {
    return failed_at(std::to_string(index));
}

bool WalkTrail::refuse(Fault fault) {
    fault_ = std::move(fault);
    return false;
}

bool WalkTrail::refuse_depth(std::uint32_t max_depth) {
    return refuse(
        {ErrorCode::too_deep, too_deep(max_depth).reason + "; do pointers form a cycle?"});
}

bool WalkTrail::refuse_real(double real) {
    return refuse({ErrorCode::not_finite, std::string("expected a finite number, found ") +
                                              (std::isnan(real) ? "NaN" : "infinity")});
}

bool WalkTrail::refuse_number(const jsonplug_type& type, const void* object) {
    Number number{.form = Number::Form::real};
    if (type.kind == JSONPLUG_KIND_REAL) {
        number.real =
            type.size == sizeof(float) ? widen(load<float>(object)) : load<double>(object);
    } else {
        number = is_signed_integer(type) ? Number::of(load_signed(type, object))
                                         : Number{.bits = load_unsigned(type, object)};
    }
    return refuse(out_of_bounds(type, spelling_of(number)));
}

bool WalkTrail::refuse_length(const jsonplug_type& type, std::size_t count) {
    return refuse(type.kind == JSONPLUG_KIND_LIST ? wrong_length(type, count)
                                                  : wrong_size(type, count));
}

bool WalkTrail::refuse_textless(const jsonplug_type& type) {
    const TypeDetails& details = details_of(type);
    return details.is_enum
               ? refuse({ErrorCode::unknown_value,
                         "this value of " + std::string(details.name) + " has no name"})
               : refuse({ErrorCode::out_of_range, "expected a valid date or time in the years "
                                                  "0000 to 9999, in whole nanoseconds"});
}

bool WalkTrail::refuse_valueless() {
    return refuse({ErrorCode::invalid_value, "the variant has lost its value to an exception"});
}

bool WalkTrail::refuse_known_key() {
    return refuse({ErrorCode::repeated_key, "the member for unknown keys holds a known one"});
}

bool WalkTrail::refuse_known_tag(std::string_view tag) {
    return refuse({ErrorCode::invalid_value,
                   "the fallback alternative holds the known tag " + in_quotes(tag)});
}

bool WalkTrail::refuse_untagged_body(std::string_view tag) {
    return refuse(
        {ErrorCode::invalid_value,
         "the body of the fallback alternative must be an object with its tag " + in_quotes(tag)});
}

bool WalkTrail::refuse_digits(std::string_view digits) {
    return refuse({ErrorCode::invalid_value,
                   "expected the digits of an integer, found " + in_quotes(digits)});
}

bool WalkTrail::check_utf8(std::string_view text) {
    const std::size_t at = find_invalid_utf8(text);
    return at == std::string_view::npos ||
           refuse({ErrorCode::invalid_encoding, "expected UTF-8, found the byte " +
                                                    visible(text.substr(at, 1)) + " at offset " +
                                                    std::to_string(at) + " of the text"});
}

WalkResult WalkTrail::result() {
    try {
        rethrow_held_exception();
    } catch (...) {
        fault_ = current_refusal();
        if (!fault_) {
            throw;
        }
    }
    if (!fault_) {
        return {false, std::nullopt};
    }
    std::string path;
    for (std::size_t i = steps_.size(); i-- > 0;) {
        append_to_pointer(path, steps_[i]);
    }
    return {false, Error(fault_->code, fault_->reason, path)};
}

} // namespace jsonplug::detail
