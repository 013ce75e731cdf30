#include "dynamic/tape_builder.hpp"

#include "text/digits.hpp"
#include "text/untyped.hpp"
#include "text/utf8.hpp"

#include <jsonplug/codec/utf8_check.hpp>

#include <utility>

namespace jsonplug::detail {
namespace {

/// Whether JSON has a text for it as a key. Skipping on a tape does not look at keys.
bool can_be_key(const Item& item) noexcept {
    return item.kind == JSONPLUG_ITEM_TIME
               ? item.is_in_calendar()
               : item.kind == JSONPLUG_ITEM_UUID || item.kind == JSONPLUG_ITEM_TIME_TEXT ||
                     (item.is_number() && !item.is_real());
}

} // namespace

constinit const jsonplug_more_events TapeBuilder::more_events{
    .struct_size = sizeof(jsonplug_more_events),
    .item = [](void* self, const jsonplug_item* item) -> jsonplug_flow {
        return static_cast<TapeBuilder*>(self)->item({*item});
    },
    .locate =
        [](void* self, std::size_t offset) {
            static_cast<TapeBuilder*>(self)->offset_ = offset;
            static_cast<TapeBuilder*>(self)->limit_ = 0;
        },
};

jsonplug_sink TapeBuilder::sink() noexcept {
    return sink_of(*this);
}

void TapeBuilder::start(std::uint32_t max_depth, bool checks_utf8) noexcept {
    end_ = limit_ = count_ = 0;
    due_ = Due::root;
    state_ = State::building;
    checks_utf8_ = checks_utf8;
    refuses_raw = false;
    is_blank_ = false;
    max_depth_ = max_depth;
    open_.clear();
    offset_.reset();
    origins_.clear();
}

bool TapeBuilder::fail(State state) noexcept {
    state_ = state_ == State::building ? state : state_;
    due_ = Due::nothing;
    return false;
}

inline bool TapeBuilder::begin_value() noexcept {
    if (due_ == Due::value) {
        due_ = Due::key;
    } else if (due_ == Due::element) {
        ++count_;
    } else if (std::exchange(due_, Due::nothing) != Due::root) {
        return fail(State::out_of_order);
    }
    return true;
}

inline bool TapeBuilder::begin_key() noexcept {
    ++count_;
    return std::exchange(due_, Due::value) == Due::key || fail(State::out_of_order);
}

/// Returns the new node's payload.
JSONPLUG_ALWAYS_INLINE inline Word* TapeBuilder::add(unsigned kind,
                                                     std::size_t payload_bytes) noexcept {
    const std::size_t end = end_ + 1 + words_for(payload_bytes);
    if (end > limit_) [[unlikely]] {
        return add_slowly(kind, payload_bytes);
    }
    Word* const head = tape.words + std::exchange(end_, end);
    *head = node_head(kind, payload_bytes);
    return head + 1;
}

JSONPLUG_NOINLINE Word* TapeBuilder::add_slowly(unsigned kind, std::size_t payload_bytes) noexcept {
    const std::size_t end = end_ + 1 + words_for(payload_bytes);
    try {
        if (reserve_tape(tape, end)) {
            if (offset_) {
                origins_.push_back({end_, *offset_});
            }
            limit_ = offset_ ? 0 : tape.capacity;
            tape.words[end_] = node_head(kind, payload_bytes);
            return tape.words + std::exchange(end_, end) + 1;
        }
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): it fails below.
    }
    fail(State::no_memory);
    return nullptr;
}

JSONPLUG_ALWAYS_INLINE inline bool TapeBuilder::add_word(unsigned kind, Word word) noexcept {
    Word* const payload = begin_value() ? add(kind, sizeof word) : nullptr;
    if (payload != nullptr) {
        *payload = word;
    }
    return payload != nullptr;
}

inline bool TapeBuilder::add_text(unsigned kind, std::string_view text) noexcept {
    Word* const payload = add(kind, text.size());
    if (payload != nullptr) {
        copy_bytes(reinterpret_cast<char*>(payload), text);
    }
    return payload != nullptr;
}

bool TapeBuilder::add_item(const Item& item, unsigned flags) noexcept {
    Word* const payload = add(node::item | flags, sizeof item + item.text.size);
    if (payload != nullptr) {
        std::memcpy(payload, &item, sizeof item);
        item.view().copy(reinterpret_cast<char*>(payload) + sizeof item, item.text.size);
    }
    return payload != nullptr;
}

/// It stands in the place of the value or the key that is due, or after the document.
bool TapeBuilder::add_malformed(const Item& item) noexcept {
    count_ += due_ == Due::element || due_ == Due::key ? 1 : 0;
    return state_ == State::building && add_item(item, node::cut) && fail(State::malformed);
}

JSONPLUG_COLD JSONPLUG_NOINLINE bool TapeBuilder::add_invalid_text(std::string_view text) noexcept
    try {
    if (!replaces_invalid_text) {
        return add_malformed(Item::string(text));
    }
    std::string repaired;
    append_repaired(repaired, text);
    return item(Item::string(repaired));
} catch (const std::bad_alloc&) {
    return fail(State::no_memory);
}

bool TapeBuilder::null() noexcept {
    return begin_value() && add(node::null, 0) != nullptr;
}

bool TapeBuilder::boolean(bool value) noexcept {
    return begin_value() && add(value ? node::true_value : node::false_value, 0) != nullptr;
}

bool TapeBuilder::int64(std::int64_t value) noexcept {
    return add_word(node::int64, static_cast<Word>(value));
}

bool TapeBuilder::uint64(std::uint64_t value) noexcept {
    return add_word(value <= INT64_MAX ? node::int64 : node::uint64, value);
}

bool TapeBuilder::real(double value) noexcept {
    return add_word(node::real, std::bit_cast<Word>(value));
}

// The commonest cases go first, so that they need no classifying.
bool TapeBuilder::number(std::string_view text) noexcept {
    const bool has_early_point =
        text.size() > 3 && (text[1] == '.' || text[2] == '.' || text[3] == '.');
    if (std::uint64_t natural = 0;
        !has_early_point && !text.empty() && read_short_natural(text, natural)) {
        return uint64(natural);
    }
    // With at most 17 digits it is below 2^63, and means its double unless that is whole.
    double value = 0;
    if (std::uint64_t digits = 0; read_short_fraction(text, value, digits) &&
                                  digits < 100'000'000'000'000'000 &&
                                  static_cast<double>(static_cast<std::int64_t>(value)) != value &&
                                  !may_round_twice(value)) [[likely]] {
        return add_word(node::real, std::bit_cast<Word>(value));
    }
    return other_number(text);
}

JSONPLUG_NOINLINE bool TapeBuilder::other_number(std::string_view text) noexcept {
    const Number number = classify_number(text);
    if (number.form == Number::Form::big) {
        return begin_value() && add_text(node::big_integer, text);
    }
    if (number.is_integer()) {
        return number.form == Number::Form::natural ? uint64(number.bits)
                                                    : add_word(node::int64, number.bits);
    }
    const double value = number.to_double();
    // What a double would lose: the way to a float, a fraction, or digits.
    const bool needs_text =
        may_round_twice(value) || keeps_digits(text, value) ||
        (std::trunc(value) == value &&
         (text.size() > ExactNumber::kept_by_double || !is_exactly_whole(value)));
    return needs_text ? begin_value() && add_text(node::number, text)
                      : add_word(node::real, std::bit_cast<Word>(value));
}

bool TapeBuilder::string(std::string_view text) noexcept {
    return checks_utf8_ && !is_utf8(text) ? add_invalid_text(text)
                                          : begin_value() && add_text(node::string, text);
}

bool TapeBuilder::key(std::string_view text) noexcept {
    return checks_utf8_ && !is_utf8(text) ? add_invalid_text(text)
                                          : begin_key() && add_text(node::string, text);
}

bool TapeBuilder::raw(std::string_view json) noexcept {
    return refuses_raw ? fail(State::out_of_order) : begin_value() && add_text(node::raw, json);
}

bool TapeBuilder::text_item(const Item& item) noexcept {
    const std::string_view text = item.view();
    if (checks_utf8_ && !is_utf8(text)) {
        return add_invalid_text(text);
    }
    if (due_ == Due::key) {
        const bool holds_anchor = (item.flags & JSONPLUG_ITEM_HOLDS_ANCHOR) != 0;
        return begin_key() &&
               add_text(node::string | (holds_anchor ? node::holds_anchor : 0U), text);
    }
    const bool is_special = item.kind == JSONPLUG_ITEM_TEXT ? item.is_local() : may_be_typed(text);
    return begin_value() && (is_special ? add_item(item, 0) : add_text(node::string, text));
}

bool TapeBuilder::item(const Item& item) noexcept {
    const bool is_key = due_ == Due::key;
    if (item.kind == JSONPLUG_ITEM_FAULT ||
        (item.kind == JSONPLUG_ITEM_TIME_TEXT && !is_utf8(item.view()))) {
        return add_malformed(item);
    }
    if (item.kind == JSONPLUG_ITEM_TEXT || item.kind == JSONPLUG_ITEM_UNTYPED) {
        return text_item(item);
    }
    is_blank_ = due_ == Due::root && (item.flags & JSONPLUG_ITEM_IS_BLANK) != 0;
    if (item.begins_container() || item.kind == JSONPLUG_ITEM_END) {
        return is_key && item.begins_container() ? add_malformed(item) : fail(State::out_of_order);
    }
    if (is_key && !can_be_key(item)) {
        return add_malformed(item);
    }
    if (is_key) {
        return begin_key() && (item.kind == JSONPLUG_ITEM_INTEGER
                                   ? add_text(node::integer_key, KeyDigits().of(item))
                                   : add_item(item, 0));
    }
    if (item.kind == JSONPLUG_ITEM_INTEGER && item.number <= INT64_MAX) {
        return add_word(item.is_wide() ? unsigned{node::int64} | node::wide : unsigned{node::int64},
                        item.bits());
    }
    if (item.kind == JSONPLUG_ITEM_NULL || item.kind == JSONPLUG_ITEM_BOOLEAN) {
        return item.kind == JSONPLUG_ITEM_NULL ? null() : boolean(item.number != 0);
    }
    Item whole = item;
    whole.flags &= ~unsigned{JSONPLUG_ITEM_WRAPS};
    return item.is_real() ? real(item.real) : begin_value() && add_item(whole, 0);
}

bool TapeBuilder::skipped() noexcept {
    return fail(State::out_of_order);
}

bool TapeBuilder::begin_array() noexcept {
    return open(node::array);
}

bool TapeBuilder::end_array() noexcept {
    return close(Due::element);
}

bool TapeBuilder::begin_object() noexcept {
    return open(node::object);
}

bool TapeBuilder::end_object() noexcept {
    return close(Due::key);
}

JSONPLUG_ALWAYS_INLINE inline bool TapeBuilder::open(unsigned kind) noexcept {
    const std::size_t place = end_;
    if (!add_word(kind, 0)) {
        return false;
    }
    if (open_.size() >= max_depth_) {
        tape.words[place] |= node::cut;
        return fail(State::too_deep);
    }
    try {
        open_.push_back({place, origins_.size(), std::exchange(count_, 0), due_});
        if (offset_) {
            origins_.push_back({place + 1, *offset_});
        }
    } catch (const std::bad_alloc&) {
        return fail(State::no_memory);
    }
    due_ = kind == node::array ? Due::element : Due::key;
    return true;
}

inline void TapeBuilder::write_head(unsigned flags) noexcept {
    const Open& container = open_.back();
    Word* const head = tape.words + container.place;
    head[0] = node_head(TapeNode(head).kind() | flags, (end_ - container.place - 1) * sizeof(Word));
    head[1] = std::exchange(count_, container.outer_count);
    if (container.origin < origins_.size() &&
        origins_[container.origin].place == container.place + 1) {
        origins_[container.origin].offset = *offset_;
    }
    due_ = container.outer_due;
    open_.pop_back();
}

inline bool TapeBuilder::close(Due due) noexcept {
    if (due_ != due) {
        return fail(State::out_of_order);
    }
    write_head(0);
    return true;
}

void TapeBuilder::cut() noexcept {
    while (!open_.empty()) {
        write_head(node::cut);
    }
}

std::size_t TapeBuilder::offset_of(std::size_t place) const noexcept {
    const auto found = std::ranges::lower_bound(origins_, place, {}, &Origin::place);
    return found == origins_.end() ? 0 : found->offset;
}

} // namespace jsonplug::detail
