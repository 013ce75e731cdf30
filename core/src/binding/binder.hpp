#pragma once

#include "binding/jobs.hpp"
#include "binding/look_ahead.hpp"
#include "dynamic/tape_builder.hpp"
#include "text/fault.hpp"
#include "text/numbers.hpp"
#include "types/scratch_objects.hpp"
#include "types/type_details.hpp"

#include <jsonplug/abi/events.h>
#include <jsonplug/common/staging.hpp>

#include <deque>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// Applies a document's events to an object, by every rule of reading, and words what does not
/// fit. It stays memory-safe under any order of events, and ignores all after a stop. Its stacks
/// are kept between documents, so that a warm read does not allocate.
class Binder {
public:
    /// The reading of one document. Its end drops what is half read.
    class Scope {
    public:
        Scope(Binder& binder, const ReadJob& job, LookAhead& look_ahead) : binder_(&binder) {
            binder.start(job, look_ahead);
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { binder_->abandon(); }

    private:
        Binder* binder_;
    };

    /// `value` is a scalar, or the start of an array or object.
    enum class Event : std::uint8_t { value, key, end };

    jsonplug_sink sink() noexcept;
    /// Two more events, for the scalars and keys that only binary formats have.
    bool foreign_scalar(TapeNode node) noexcept;
    bool integer_key(std::string_view digits) noexcept;

    bool complete() const noexcept {
        return state_ == State::reading && top_ == frames_.data() && top_->due.type == nullptr;
    }
    /// The document does not fit the type: see `fault`.
    bool has_refused() const noexcept { return state_ == State::refused; }
    /// The events cannot be those of a document.
    bool is_out_of_order() const noexcept { return state_ == State::out_of_order; }
    Fault& fault() noexcept { return fault_; }
    /// Throws what an event caught, if anything.
    void rethrow_caught();
    /// Goes on after this event was refused, without the bad value. None of the application's code
    /// then runs on anything that holds it. Answers whether the event must be sent again.
    bool resume(Event event);

private:
    struct Events;

    enum class State : std::uint8_t { reading, refused, out_of_order, threw };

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
        document_array,
        ignored_array,
        record,
        map,
        /// Under an inner tag that is not known yet, or that selected the fallback.
        tagged,
        /// Its one key is the tag.
        keyed,
        document_object,
        ignored_object,
    };

    /// The document itself, or an open array or object.
    struct Frame {
        Mode mode = Mode::root;
        bool has_inner_tag = false;
        /// The field that is likely to come next.
        std::uint32_t next_field = 0;
        const jsonplug_type* type = nullptr;
        void* object = nullptr;
        /// Children that have begun.
        std::size_t count = 0;
        /// Of an array, the most elements; of a map, the different keys so far.
        std::uint64_t size = 0;
        /// For the value after a key, and for the root; null while a key is due.
        Slot due{};
        /// Of a record: the field of the latest key, if it has one.
        const jsonplug_field* field = nullptr;
        /// The choice whose inner tag stands among the keys.
        const jsonplug_type* choice = nullptr;
        /// Of a list, from its first element on.
        std::optional<staging::ListFiller>* filler = nullptr;
        /// One bit for each field of a record that has been seen. Those past 64 are in `seen_`.
        std::uint64_t seen = 0;
        std::size_t first_word = 0;
        std::size_t first_pending = 0;
        std::size_t faults_before = 0;

        bool is_object() const noexcept { return mode >= Mode::record; }
    };

    /// What is left to do when a value ends.
    struct Pending {
        /// A proxy to load from its stand-in, or a choice that the value does not fit.
        Slot destination;
        const RunTimeConverter* converter;
        /// Of a choice: the alternative that is read to find its error.
        std::size_t closest;
        std::size_t faults_before;
    };

    /// A variant whose sibling tag has selected its alternative.
    struct Settled {
        std::size_t depth;
        const jsonplug_field* tag;
    };

    // The types of two slots that are no member.
    static const jsonplug_type ignored_type;
    static const jsonplug_type tag_type;
    static constexpr Slot ignored{&ignored_type, nullptr};

    void start(const ReadJob& job, LookAhead& look_ahead);
    void abandon() noexcept;
    std::size_t depth() const noexcept { return static_cast<std::size_t>(top_ - frames_.data()); }

    // Values, arrays and objects: binder.cpp
    bool on_null();
    bool on_boolean(bool truth);
    bool on_number(const Number& number);
    bool on_any_number(const Number& number);
    bool on_number_text(std::string_view text);
    bool on_string(std::string_view text);
    bool on_foreign(TapeNode node);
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
    bool close_list();
    bool finish_value();
    bool push(Mode mode, Slot slot);
    bool pop();
    void grow_stacks();

    // Scalars into their members: binder_scalars.hpp
    bool store_boolean(Slot slot, bool truth);
    bool store_number(Slot slot, const Number& number);
    bool store_plain_number(Slot slot, const Number& number);
    bool store_float(Slot slot, const Number& number);
    bool store_other_number(Slot slot, const Number& number);
    bool store_string(Slot slot, std::string_view text);
    bool assign_text(Slot slot, std::string_view text);
    bool store_other_string(Slot slot, std::string_view text);

    // Nullables, converters, raw JSON and documents: binder_wrappers.cpp
    bool unwrap(Slot& slot, Token token, const Number* number);
    bool unwrap_nullable(Slot& slot, Token token);
    bool unwrap_proxy(Slot& slot);
    bool capture_raw(Slot& slot);
    bool finish_pending();
    bool open_document(Slot& slot);
    bool added_to_document(bool was_added, std::string_view key = {});
    bool close_document(bool is_whole) noexcept;
    LookAhead& seek(const Frame& innermost);

    // Records and maps: binder_keys.cpp
    jsonplug_flow on_key(std::string_view key);
    jsonplug_flow on_integer_key(std::string_view digits);
    bool begin_member();
    bool open_record(Slot slot);
    bool close_record();
    bool restore_fields(std::size_t first);
    bool take_null_as_absent();
    bool check_record();
    bool field_key(std::string_view key);
    bool other_key(std::string_view key);
    bool map_key(Slot map, std::string_view key);
    bool close_map(const jsonplug_type& map);
    std::uint64_t& word_of(std::size_t field) noexcept;
    bool is_seen(std::size_t field) noexcept;
    void set_seen(std::size_t field, bool seen) noexcept;

    // The alternatives of variants: binder_choices.cpp
    bool select_by_value(Slot& slot, Token token, const Number* number);
    bool select_by_shape(Slot& slot);
    bool select_by_tag(Slot& slot, std::string_view tag);
    bool select(Slot& slot, std::size_t index);
    bool on_tag(const Scalar& tag, Token token);
    bool tag_key(std::string_view key);
    bool inner_tag_key(std::string_view key);
    bool undecided_key(std::string_view key);
    bool decide_inner(std::string_view tag);
    bool sibling_key(const jsonplug_field& field, bool is_repeated);
    bool settle(const jsonplug_field& tag_field, std::string_view tag);
    bool is_settled(const jsonplug_field& tag_field) const noexcept;
    const jsonplug_type& choice_of_due_tag() const noexcept;

    // Failures: binder_faults.cpp
    [[gnu::cold]] bool refuse(Fault fault);
    [[gnu::cold]] bool refuse_token(Token token, std::string_view text = {});
    [[gnu::cold]] bool out_of_order() noexcept;
    [[gnu::cold]] bool descriptor_failed();
    [[gnu::cold]] bool list_failed();
    [[gnu::cold]] void catch_exception() noexcept;
    void ignore_rest(Frame& frame) noexcept;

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
    std::vector<Settled> settled_;
    ScratchObjects scratch_;
    LookAhead* look_ahead_ = nullptr;
    std::vector<std::size_t> indexes_;
    /// The Document that is being read, if any. They do not nest.
    Slot document_{};
    jsonplug_tape* document_tape_ = nullptr;
    TapeBuilder document_builder_;
    OwnedTape spare_tape_;
    std::uint32_t max_depth_ = 0;
    ReadOptions options_;
    Fault fault_;
    /// The faults that reading has resumed after.
    std::size_t faults_ = 0;
    /// Whether the latest fault came from a converter, after the value itself had ended.
    bool has_value_ended_ = false;
    std::exception_ptr exception_;
};

} // namespace jsonplug::detail
