#pragma once

#include "dynamic/tape_builder.hpp"
#include "text/mistake.hpp"

#include <jsonplug/options.hpp>
#include <jsonplug/result.hpp>

#include <memory>
#include <stdexcept>
#include <vector>

namespace jsonplug::detail {

/// A backend's own fault, on its way to the serializer, which knows the backend's name.
struct BackendFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What a read that explains its faults is going through. All empty means a Value or a View.
struct Subject {
    /// JSON as a parser gets it, and JSON or another text as the caller gave it.
    std::string_view json{};
    std::string_view original{};
    /// The name of another format.
    std::string_view format{};
    /// The tape that the format's events have filled, if that is what is read.
    const TapeBuilder* origins = nullptr;
    std::size_t most_errors = 1;

    /// Whether errors get a line and a column.
    bool is_text() const noexcept { return original.data() != nullptr || json.data() != nullptr; }
};

inline ReadStart read_start(const Limits& limits, const ReadOptions& options) noexcept {
    return {.max_depth = limits.max_depth,
            .refuses_unknown_keys = options.refuse_unknown_keys,
            .refuses_repeated_keys = options.refuse_repeated_keys || !options.allow_repeated_keys,
            .takes_equal_repeats = !options.refuse_repeated_keys,
            .allows_near_misses = options.allow_near_misses,
            .is_verbatim = options.verbatim};
}

/// Core's side of a call. It serves one after another, and keeps its memory between them.
class Workspace : public Call {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    void start_reading(const Limits& limits, const ReadOptions& options,
                       std::size_t input_size) noexcept {
        start_reading_from(read_start(limits, options), limits, input_size);
    }
    void start_reading_from(const ReadStart& start, const Limits& limits,
                            std::size_t input_size) noexcept {
        static_cast<ReadStart&>(*this) = start;
        growth_left = most_growth_ =
            free_growth +
            static_cast<std::int64_t>(std::uint64_t{std::min(input_size, largest_counted)} *
                                      limits.max_growth);
        conversions = failed_conversion = 0;
    }

    /// Starts the pass that explains, after any that has just stopped. It throws what ends a call
    /// at once: a lack of memory, or a backend's failure.
    void start_explaining(const Subject& subject);
    /// Ends that pass. It throws what the application's code threw, unless that refused a value.
    /// Without a fault, only a lack of memory keeps a document from being read.
    std::vector<Error> finish_explaining(bool is_read);
    /// Ends a write that has stopped, in the same way. Success means that it had no fault.
    Result<void> finish_writing();
    /// The same where no other writer is to try. Without a fault, memory has run out.
    Result<void> error_of_writing();
    /// Whether it is known why a write has stopped.
    bool has_stopped();

    /// For a write: a fault that only core knows of. The first one counts.
    void refuse(Mistake mistake);

    Judgement store(const Node& node, const Item& item, void* object) noexcept final;
    bool is_whole(const Item& item, Integer& value) noexcept final;
    Item number_for_format(const Item& number) noexcept final;
    bool is_same(const Item& a, const Item& b) noexcept final;
    bool are_equal(const Node& node, const void* a, const void* b) noexcept final;
    bool takes_key(const Node& key, Text text) noexcept final;
    Text format(const Node& node, const void* object) noexcept final;
    Text spell(const Item& item) noexcept final;
    const Node* converter_of(const Node& proxy) noexcept final;
    const Node* byte_node() noexcept final;
    Item tag_of_unknown(const Node& choice, const void* unknown) noexcept final;
    bool fail(const Fault& fault) noexcept final;
    void add_step(Text key) noexcept final;
    void add_step(std::size_t index) noexcept final;
    void blame(const Node& node, const void* object) noexcept final;
    void blame(const Item& item) noexcept final;
    void conceal() noexcept final;
    void fail_in_backend(const char* reason) noexcept final;
    bool drop_refusal() noexcept final;
    void fail_again() noexcept final;
    bool reserve(Tape& target, std::size_t words) noexcept final;
    std::size_t seal(Tape& target, std::size_t place, bool unique) noexcept final;
    Flaw append(Tape& target, std::size_t& end, const Item& item, Text own_bytes) noexcept final;
    bool is_raw_json(Text json, std::uint32_t room) noexcept final;
    bool put_on_tape(Text json, std::uint32_t room) noexcept final;
    Text json_of_tape() noexcept final;

    /// Takes a parser's events, or an object's.
    TapeBuilder builder;
    std::string unescaped;
    /// The decimals of the input only stand for the spelling of its numbers.
    bool has_spelt_numbers = false;

protected:
    ~Workspace();

private:
    static constexpr std::int64_t free_growth = std::int64_t{256} << 20U;
    /// It keeps the product within 63 bits.
    static constexpr std::size_t largest_counted = INT32_MAX;

    struct Finding {
        Mistake mistake;
        /// From the innermost outwards.
        std::vector<std::string> steps;
    };

    bool is_overflow(const Item& item) const noexcept;
    std::optional<Mistake> take_refusal();

    Mistake word_for_reading(const Fault& fault, const Subject& subject);
    Mistake word_for_writing(const Fault& fault);
    std::optional<Mistake> mistake_in(const Node& declared, const void* object);
    bool has_tag(Text json, const Node& choice, std::string_view tag);
    std::vector<Error> take_errors(const Subject& subject);

    std::int64_t most_growth_ = 0;
    std::unique_ptr<char[]> arena_block_;
    /// The latest text of `format`, `spell` or `json_of_tape`.
    std::string spelt_;
    std::string json_;
    TapeBuilder raw_builder_;

    /// Only while explaining.
    const Subject* subject_ = nullptr;
    std::exception_ptr first_failure_;
    std::vector<Finding> findings_;
    std::vector<std::string> steps_;
};

/// Sets the options that only core's own source and sink have, for the length of a scope.
class Leniency {
public:
    Leniency(Call& call, NonFinite non_finite, bool replaces_invalid_text) noexcept : call_(call) {
        call.non_finite = non_finite;
        call.replaces_invalid_text = replaces_invalid_text;
    }
    Leniency(const Leniency&) = delete;
    Leniency& operator=(const Leniency&) = delete;
    ~Leniency() {
        call_.non_finite = NonFinite::refuse;
        call_.replaces_invalid_text = false;
    }

private:
    Call& call_;
};

/// The error in a text that is not one JSON document.
Result<void> check_json(std::string_view text, std::uint32_t max_depth);

} // namespace jsonplug::detail
