#include "dynamic/tape_builder.hpp"

#include "text/numbers.hpp"
#include "json/reference_parser.hpp"

#include <jsonplug/detail/text_functions.hpp>

#include <cmath>
#include <new>
#include <utility>

namespace jsonplug::detail {
namespace {

constexpr std::size_t word_size = sizeof(jsonplug_word);
constexpr std::size_t uuid_size = 16;
constexpr std::size_t object_id_size = 12;

} // namespace

template <class Work> bool TapeBuilder::allocating(Work work) noexcept {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return fail(Failure::no_memory);
    }
}

bool TapeBuilder::fail(Failure failure) noexcept {
    failure_ = is_building() ? failure : failure_;
    return false;
}

void TapeBuilder::start(jsonplug_tape& tape, Keys keys) noexcept {
    tape_ = &tape;
    tape.has_repeats = false;
    end_ = 0;
    keys_ = keys;
    failure_ = Failure::none;
    open_.clear();
    offset_.reset();
    origins_.clear();
    large_keys_.reset();
}

/// Counts the value in its parent.
inline bool TapeBuilder::begin_value() noexcept {
    if (!is_building() || (open_.empty() ? end_ != 0 : open_.back().wants_key)) {
        return fail(Failure::out_of_order);
    }
    if (!open_.empty()) {
        Open& parent = open_.back();
        parent.wants_key = parent.is_object;
        parent.count += parent.is_object ? 0 : 1;
    }
    return true;
}

/// Answers the new node's payload.
inline jsonplug_word* TapeBuilder::add(unsigned kind, std::size_t payload_bytes) noexcept {
    const std::size_t end = end_ + 1 + words_for(payload_bytes);
    const auto note_origin = [&] {
        origins_.push_back({end_, *offset_, *offset_});
        return true;
    };
    if ((end > tape_->capacity && !reserve_tape(tape_, end)) ||
        (offset_ && !allocating(note_origin))) [[unlikely]] {
        fail(Failure::no_memory);
        return nullptr;
    }
    jsonplug_word* const head = tape_->words + std::exchange(end_, end);
    *head = node_head(kind, payload_bytes);
    return head + 1;
}

inline bool TapeBuilder::add_word(unsigned kind, jsonplug_word word) noexcept {
    jsonplug_word* const payload = begin_value() ? add(kind, word_size) : nullptr;
    if (payload != nullptr) {
        *payload = word;
    }
    return payload != nullptr;
}

inline bool TapeBuilder::add_text(unsigned kind, std::string_view text) noexcept {
    jsonplug_word* const payload = add(kind, text.size());
    if (payload != nullptr) {
        text.copy(reinterpret_cast<char*>(payload), text.size());
    }
    return payload != nullptr;
}

bool TapeBuilder::null() noexcept {
    return begin_value() && add(JSONPLUG_NODE_NULL, 0) != nullptr;
}

bool TapeBuilder::boolean(bool value) noexcept {
    return begin_value() && add(value ? JSONPLUG_NODE_TRUE : JSONPLUG_NODE_FALSE, 0) != nullptr;
}

bool TapeBuilder::int64(std::int64_t value) noexcept {
    return add_word(JSONPLUG_NODE_INT64, static_cast<jsonplug_word>(value));
}

bool TapeBuilder::wide_int64(std::int64_t value) noexcept {
    return add_word(unsigned{JSONPLUG_NODE_INT64} | JSONPLUG_NODE_WIDE,
                    static_cast<jsonplug_word>(value));
}

bool TapeBuilder::uint64(std::uint64_t value) noexcept {
    return add_word(value <= INT64_MAX ? JSONPLUG_NODE_INT64 : JSONPLUG_NODE_UINT64, value);
}

bool TapeBuilder::real(double value) noexcept {
    return add_word(JSONPLUG_NODE_DOUBLE, std::bit_cast<jsonplug_word>(value));
}

bool TapeBuilder::real32(float value) noexcept {
    const double shown = std::isfinite(value) ? widen(value) : value;
    return add_word(JSONPLUG_NODE_FLOAT, std::bit_cast<jsonplug_word>(shown));
}

bool TapeBuilder::number(std::string_view text) noexcept {
    const Number number = classify_number(text);
    switch (number.form) {
    case Number::Form::natural:
        return uint64(number.bits);
    case Number::Form::negative:
        return add_word(JSONPLUG_NODE_INT64, number.bits);
    case Number::Form::big:
        return is_number(text) ? begin_value() && add_text(JSONPLUG_NODE_BIG_INTEGER, text)
                               : fail(Failure::out_of_order);
    default:
        const double value = number.to_double();
        return std::isfinite(value) ? real(value) : fail(Failure::out_of_range);
    }
}

bool TapeBuilder::string(std::string_view text) noexcept {
    return begin_value() && add_text(JSONPLUG_NODE_STRING, text);
}

bool TapeBuilder::raw(std::string_view json) noexcept {
    return allocating([&] {
        ReferenceParser parser(json, Limits::highest_max_depth, scratch_);
        return parser.parse(*this) == ReferenceParser::End::complete || fail(Failure::out_of_order);
    });
}

/// `spell` works like jsonplug_text_type.format.
template <class Spell>
bool TapeBuilder::add_form(unsigned kind, std::string_view bytes, Spell spell) noexcept {
    const std::size_t size = spell(nullptr, 0);
    const std::size_t text_size = size == SIZE_MAX ? 0 : size;
    const std::size_t own_start = (1 + words_for(text_size)) * word_size;
    jsonplug_word* const payload = begin_value() ? add(kind, own_start + bytes.size()) : nullptr;
    if (payload == nullptr) {
        return false;
    }
    *payload = text_size;
    spell(reinterpret_cast<char*>(payload + 1), text_size);
    bytes.copy(reinterpret_cast<char*>(payload) + own_start, bytes.size());
    return true;
}

bool TapeBuilder::bytes(std::uint32_t meaning, std::string_view bytes) noexcept {
    const bool is_uuid = meaning == JSONPLUG_FORM_UUID && bytes.size() == uuid_size;
    if (is_uuid || (meaning == JSONPLUG_FORM_OBJECT_ID && bytes.size() == object_id_size)) {
        const auto* const first = reinterpret_cast<const std::uint8_t*>(bytes.data());
        return add_form(is_uuid ? JSONPLUG_NODE_UUID : JSONPLUG_NODE_OBJECT_ID, bytes,
                        [&](char* text, std::size_t capacity) {
                            return format_identifier(meaning, first, text, capacity);
                        });
    }
    if (meaning != JSONPLUG_FORM_BYTES) {
        return fail(Failure::out_of_order);
    }
    return add_form(JSONPLUG_NODE_BYTES, bytes, [&](char* text, std::size_t capacity) {
        return format_base64(bytes.data(), bytes.size(), text, capacity);
    });
}

bool TapeBuilder::instant(jsonplug_instant instant) noexcept {
    if (instant.nanoseconds < 0 || instant.nanoseconds > 999'999'999) {
        return fail(Failure::out_of_order);
    }
    Instant whole{};
    const bool has_text = from_ticks(instant.seconds, 1, 1, whole);
    return add_form(JSONPLUG_NODE_INSTANT,
                    {reinterpret_cast<const char*>(&instant), sizeof instant},
                    [&](char* text, std::size_t capacity) {
                        return has_text ? format_date_time({instant.seconds, instant.nanoseconds},
                                                           text, capacity)
                                        : SIZE_MAX;
                    });
}

bool TapeBuilder::unreadable(ErrorCode code, std::string_view reason) noexcept {
    if (keys_ != Keys::verbatim) {
        return fail(Failure::out_of_order);
    }
    const auto code_byte = static_cast<char>(code);
    return add_form(unreadable_node, {&code_byte, 1}, [&](char* text, std::size_t capacity) {
        std::copy_n(reason.data(), capacity, text);
        return reason.size();
    });
}

bool TapeBuilder::key(std::string_view text) noexcept {
    return add_key(JSONPLUG_NODE_STRING, text);
}

bool TapeBuilder::integer_key(std::string_view digits) noexcept {
    return add_key(JSONPLUG_NODE_INTEGER_KEY, digits);
}

inline bool TapeBuilder::add_key(unsigned kind, std::string_view text) noexcept {
    if (!is_building() || open_.empty() || !open_.back().wants_key) {
        return fail(Failure::out_of_order);
    }
    const std::size_t place = end_;
    if (!add_text(kind, text)) {
        return false;
    }
    Open& object = open_.back();
    const bool goes_on =
        keys_ == Keys::verbatim || allocating([&] {
            object.repeats |= !is_new_key(object, TapeNode(tape_->words + place));
            return !object.repeats || keys_ == Keys::resolve || fail(Failure::repeated_key);
        });
    object.wants_key = false;
    ++object.count;
    return goes_on;
}

bool TapeBuilder::KeyOrder::operator()(Place a, Place b) const noexcept {
    const auto text = [&](Place key) {
        return key.second == 0 ? std::string_view()
                               : TapeNode(builder->tape_->words + key.second).text();
    };
    return a.first != b.first ? a.first < b.first : text(a) < text(b);
}

/// A large object's repeats may wait for its index, unless the key's own event must fail.
inline bool TapeBuilder::is_new_key(Open& object, TapeNode key) {
    const TapeNode first = TapeNode(tape_->words + object.node).first();
    if (keys_ == Keys::resolve || object.count < JSONPLUG_TAPE_LARGE) {
        return !object.filter.may_repeat(key.text()) ||
               !KeyFilter::repeats(first, object.count, key.text());
    }
    if (!large_keys_) {
        large_keys_.emplace(KeyOrder{this});
    }
    const auto remember = [&](TapeNode each) {
        return large_keys_->emplace(object.node, each.words() - tape_->words).second;
    };
    if (object.count == JSONPLUG_TAPE_LARGE) {
        for (TapeNode earlier = first; earlier != key; earlier = earlier.next().next()) {
            remember(earlier);
        }
    }
    return remember(key);
}

bool TapeBuilder::begin_array() noexcept {
    return open(JSONPLUG_NODE_ARRAY);
}

bool TapeBuilder::end_array() noexcept {
    return close(JSONPLUG_NODE_ARRAY);
}

bool TapeBuilder::begin_object() noexcept {
    return open(JSONPLUG_NODE_OBJECT);
}

bool TapeBuilder::end_object() noexcept {
    return close(JSONPLUG_NODE_OBJECT);
}

inline bool TapeBuilder::open(unsigned kind) noexcept {
    if (open_.size() >= Limits::highest_max_depth) {
        return fail(Failure::too_deep);
    }
    const bool is_object = kind == JSONPLUG_NODE_OBJECT;
    const Open container{end_, origins_.size(), 0, is_object, is_object, false, {}};
    return add_word(kind, 0) && allocating([&] {
               open_.push_back(container);
               return true;
           });
}

inline void TapeBuilder::write_head(const Open& container, unsigned flags) noexcept {
    const unsigned kind = container.is_object ? JSONPLUG_NODE_OBJECT : JSONPLUG_NODE_ARRAY;
    tape_->words[container.node] = node_head(kind | flags, (end_ - container.node - 1) * word_size);
    tape_->words[container.node + 1] = container.count;
    if (container.origin < origins_.size()) {
        origins_[container.origin].end_offset = *offset_;
    }
}

inline bool TapeBuilder::close(unsigned kind) noexcept {
    const bool is_object = kind == JSONPLUG_NODE_OBJECT;
    if (!is_building() || open_.empty() || open_.back().is_object != is_object ||
        open_.back().wants_key != is_object) {
        return fail(Failure::out_of_order);
    }
    const Open& container = open_.back();
    write_head(container, container.repeats ? JSONPLUG_NODE_REPEATS : 0);
    if (keys_ != Keys::verbatim && (container.repeats || container.count > JSONPLUG_TAPE_LARGE)) {
        if (large_keys_) {
            large_keys_->erase(large_keys_->lower_bound({container.node, 0}), large_keys_->end());
        }
        const std::size_t end = seal_node(tape_, container.node, false);
        if (end == 0) {
            return fail(Failure::no_memory);
        }
        end_ = end;
    }
    open_.pop_back();
    return !open_.empty() || resolve_repeats(*tape_) || fail(Failure::no_memory);
}

void TapeBuilder::pass_over() noexcept {
    if (failure_ == Failure::repeated_key) {
        failure_ = Failure::none;
        open_.back().repeats = false;
    }
    null();
}

void TapeBuilder::at(std::size_t offset) noexcept {
    offset_ = offset;
}

bool TapeBuilder::cut() noexcept {
    if (failure_ == Failure::no_memory) {
        return false;
    }
    const Failure failure = std::exchange(failure_, Failure::none);
    if (open_.empty() ? end_ == 0 : open_.back().is_object && !open_.back().wants_key) {
        const std::size_t place = end_;
        if (!unreadable(ErrorCode::syntax, "the input ends here")) {
            return false;
        }
        tape_->words[place] |= cut_flag;
    }
    for (; !open_.empty(); open_.pop_back()) {
        write_head(open_.back(), cut_flag);
    }
    failure_ = failure;
    return true;
}

const TapeBuilder::Origin* TapeBuilder::origin_of(TapeNode node) const noexcept {
    const auto place = static_cast<std::size_t>(node.words() - tape_->words);
    const auto found = std::ranges::lower_bound(origins_, place, {}, &Origin::node);
    return found == origins_.end() ? nullptr : &*found;
}

std::size_t TapeBuilder::offset_of(TapeNode node) const noexcept {
    const Origin* origin = origin_of(node);
    return origin == nullptr ? 0 : origin->offset;
}

std::size_t TapeBuilder::end_offset_of(TapeNode node) const noexcept {
    const Origin* origin = origin_of(node);
    return origin == nullptr ? 0 : origin->end_offset;
}

} // namespace jsonplug::detail
