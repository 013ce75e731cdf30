#pragma once

#include "text/fault.hpp"
#include "text/numbers.hpp"
#include "types/scratch_objects.hpp"
#include "types/type_details.hpp"
#include "json/cursor.hpp"

#include <jsonplug/abi/events.h>
#include <jsonplug/common/staging.hpp>
#include <jsonplug/options.hpp>

#include <deque>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// Applies a document's events to an object. Every rule of reading lives here, once for all
/// backends. It stays memory-safe under any order of events, and ignores all after a stop.
/// Its stacks are kept between documents, so that a warm read does not allocate.
class Binder {
public:
    enum class State : std::uint8_t {
        reading,
        /// The document does not fit the type: see `fault`.
        refused,
        /// The events cannot be those of a JSON document.
        out_of_order,
        threw,
    };

    /// `text` is what the events come from.
    void start(const jsonplug_type& type, void* object, std::string_view text,
               std::uint32_t max_depth, const ReadOptions& options);
    /// Drops half-read values. This or `finish` must follow each `start`.
    void abandon() noexcept;
    /// The same, and then rethrows what an event caught.
    void finish();

    jsonplug_sink sink() noexcept;

    State state() const noexcept { return state_; }
    bool complete() const noexcept {
        return state_ == State::reading && top_ == frames_.data() && top_->due.type == nullptr;
    }
    Fault& fault() noexcept { return fault_; }

private:
    struct Events;

    /// Where a value goes.
    struct Slot {
        const jsonplug_type* type;
        void* object;
    };

    enum class Mode : std::uint8_t {
        root,
        list,
        fixed_list,
        positional,
        ignored_array,
        record,
        map,
        /// An object under an inner tag that is not known yet, or that selected the fallback.
        tagged,
        ignored_object,
    };

    /// The document itself, or an open array or object.
    struct Frame {
        Mode mode = Mode::root;
        bool tag_seen = false;
        /// The field that is likely to come next.
        std::uint32_t next_field = 0;
        const jsonplug_type* type = nullptr;
        void* object = nullptr;
        /// Children that have begun.
        std::size_t count = 0;
        /// For the value after a key, and for the root; null while a key is due.
        Slot due{};
        /// The choice whose inner tag stands among the keys.
        const jsonplug_type* choice = nullptr;
        /// Of a list, from its first element on.
        std::optional<staging::ListFiller>* filler = nullptr;
        /// One bit for each field of a record that has been seen. Those past 64 are in `seen_`.
        std::uint64_t seen = 0;
        std::size_t first_word = 0;
        std::size_t first_pending = 0;

        /// Member by member, for GCC would clear the whole with a slow `rep stos`.
        void open(Mode new_mode, Slot slot, std::size_t word, std::size_t pending) noexcept {
            mode = new_mode;
            tag_seen = false;
            next_field = 0;
            type = slot.type;
            object = slot.object;
            count = 0;
            due.type = nullptr;
            choice = new_mode == Mode::tagged ? slot.type : nullptr;
            filler = nullptr;
            seen = 0;
            first_word = word;
            first_pending = pending;
        }

        bool is_object() const noexcept { return mode >= Mode::record; }
    };

    /// A value that is being read into the stand-in of a proxy.
    struct Pending {
        Slot destination;
        const RunTimeConverter* converter;
    };

    // Slots that are no member.
    static constexpr std::uint32_t ignored_kind = 100;
    static constexpr std::uint32_t tag_kind = 101;
    static const jsonplug_type ignored_type;
    static const jsonplug_type tag_type;
    static constexpr Slot ignored{&ignored_type, nullptr};

    // Values and containers: binder.cpp
    bool on_null();
    bool on_boolean(bool truth);
    bool on_number(const Number& number);
    bool on_any_number(const Number& number);
    bool on_number_text(std::string_view text);
    bool on_string(std::string_view text);
    bool on_skipped();
    bool on_begin_array();
    bool on_end_array();
    bool on_begin_object();
    bool on_end_object();
    bool begin_value(Slot& slot, Token token, const Number* number = nullptr);
    const jsonplug_type* next_type() const noexcept;
    bool next_slot(Slot& slot);
    bool next_other_element(Slot& slot);
    void start_filling();
    bool finish_value();
    bool store_number(Slot slot, const Number& number);
    bool store_float(Slot slot, const Number& number);
    bool push(Mode mode, Slot slot);
    bool pop();
    void grow_stacks();

    // Nullables, converters and raw JSON: binder_wrappers.cpp
    bool unwrap(Slot& slot, Token token, const Number* number);
    bool unwrap_nullable(Slot& slot, Token token);
    bool unwrap_proxy(Slot& slot);
    bool capture_raw(Slot& slot);
    Cursor& seek(const Frame& innermost);
    bool finish_pending();

    // Keys, fields and tags: binder_keys.cpp
    jsonplug_flow on_key(std::string_view key);
    bool open_record(Slot slot);
    bool close_record();
    bool restore_fields(std::size_t first);
    bool field_key(std::string_view key);
    bool other_key(std::string_view key);
    bool map_key(Slot map, std::string_view key);
    bool inner_tag_key(std::string_view key);
    bool undecided_key(std::string_view key);
    bool sibling_key(std::uint32_t index, bool repeated);
    bool on_tag(const jsonplug_field* field, std::string_view tag);
    bool decide_inner(std::string_view tag);
    bool select_by_token(Slot& slot, Token token, const Number* number);
    bool select_by_tag(Slot& slot, std::string_view tag);
    bool select(Slot& slot, std::uint32_t index);
    std::uint64_t& word_of(std::size_t bit) noexcept;
    bool is_marked(std::size_t bit) noexcept;
    bool mark(std::size_t bit) noexcept;

    [[gnu::cold]] bool refuse(Fault fault);
    [[gnu::cold]] bool refuse_token(Token token, std::string_view text = {});
    [[gnu::cold]] bool out_of_order() noexcept;
    [[gnu::cold]] bool descriptor_failed();
    [[gnu::cold]] void catch_exception() noexcept;

    State state_ = State::reading;
    Frame* top_ = nullptr;
    /// The type of the latest value, before it was unwrapped.
    const jsonplug_type* declared_ = nullptr;
    std::vector<Frame> frames_;
    staging::Arena arena_;
    /// By depth. They cannot move, as frames do.
    std::deque<std::optional<staging::ListFiller>> fillers_;
    std::vector<std::uint64_t> seen_;
    std::vector<Pending> pending_;
    ScratchObjects scratch_;
    Cursor cursor_;
    std::uint32_t max_depth_ = 0;
    ReadOptions options_;
    Fault fault_;
    std::exception_ptr exception_;
};

} // namespace jsonplug::detail
