#include "json/sorting_writer.hpp"

#include "text/wording.hpp"
#include "json/canonical.hpp"
#include "json/reference_parser.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <utility>

namespace jsonplug::detail {
namespace {

[[noreturn]] void refuse_integer(std::string_view digits) {
    throw ConversionError("canonical JSON holds integers only from -2^53 to 2^53, found " +
                              shortened(digits) + "; write it as a string",
                          ErrorCode::out_of_range);
}

} // namespace

bool SortingWriter::int64(std::int64_t value) {
    if (canonical_ && (value < -largest_canonical_integer || value > largest_canonical_integer)) {
        refuse_integer(std::to_string(value));
    }
    return writer_.int64(value);
}

bool SortingWriter::uint64(std::uint64_t value) {
    if (canonical_ && std::cmp_greater(value, largest_canonical_integer)) {
        refuse_integer(std::to_string(value));
    }
    return writer_.uint64(value);
}

bool SortingWriter::real(double value) {
    return canonical_ ? writer_.raw(canonical_number(value)) : writer_.real(value);
}

bool SortingWriter::number(std::string_view text) {
    const Number parsed = classify_number(text);
    switch (parsed.form) {
    case Number::Form::natural:
        return uint64(parsed.bits);
    case Number::Form::negative:
        return int64(static_cast<std::int64_t>(parsed.bits));
    case Number::Form::big:
        refuse_integer(text);
    default:
        const double value = parsed.to_double();
        if (!std::isfinite(value)) {
            throw ConversionError("canonical JSON holds only numbers that fit a double, found " +
                                      shortened(text),
                                  ErrorCode::out_of_range);
        }
        return real(value);
    }
}

bool SortingWriter::raw(std::string_view text) {
    if (!canonical_) {
        return writer_.raw(text);
    }
    std::string scratch;
    return ReferenceParser(text, Limits::highest_max_depth, scratch).parse(*this) ==
           ReferenceParser::End::complete;
}

bool SortingWriter::begin_object() {
    objects_.push_back(members_.size());
    return writer_.begin_object();
}

bool SortingWriter::key(std::string_view text) {
    // The brace is written already, and a comma is not.
    const bool is_first = members_.size() == objects_.back();
    const std::size_t part = start_part(output_.size() - (is_first ? 1 : 0));
    if (!is_first) {
        members_.back().last_part = part - 1;
    }
    members_.push_back({std::string(text), part, part});
    return writer_.key(text);
}

bool SortingWriter::end_object() {
    if (members_.size() > objects_.back()) {
        sort_members(objects_.back());
        members_.resize(objects_.back());
    }
    objects_.pop_back();
    return writer_.end_object();
}

std::size_t SortingWriter::start_part(std::size_t begin) {
    parts_.push_back({begin, parts_.size() + 1});
    return parts_.size() - 1;
}

void SortingWriter::sort_members(std::size_t first) {
    const std::span<Member> members = std::span(members_).subspan(first);
    std::size_t previous = members.front().first_part - 1;
    const std::size_t after = start_part(output_.size());
    members.back().last_part = after - 1;

    std::ranges::sort(members, [this](const Member& a, const Member& b) {
        if (canonical_) {
            return precedes_in_utf16(a.key, b.key);
        }
        return std::tie(a.key, a.first_part) < std::tie(b.key, b.first_part);
    });
    if (const auto twice = std::ranges::adjacent_find(members, {}, &Member::key);
        canonical_ && twice != members.end()) {
        throw ConversionError("canonical JSON has each key once, found " + in_quotes(twice->key) +
                                  " again",
                              ErrorCode::repeated_key);
    }

    char punctuation = '{';
    for (const Member& member : members) {
        text_[parts_[member.first_part].begin] = std::exchange(punctuation, ',');
        parts_[std::exchange(previous, member.last_part)].next = member.first_part;
    }
    parts_[previous].next = after;
}

void SortingWriter::copy_to(jsonplug_output& target) const {
    for (std::size_t part = 0; part < parts_.size(); part = parts_[part].next) {
        const std::size_t end = part + 1 < parts_.size() ? parts_[part + 1].begin : output_.size();
        append_in_pieces(target, {text_.data() + parts_[part].begin, text_.data() + end});
    }
}

} // namespace jsonplug::detail
