#include "binding/walker.hpp"
#include "dynamic/tape_builder.hpp"
#include "dynamic/tape_replay.hpp"
#include "json/raw_json.hpp"

// The walker's output for a tape.
namespace jsonplug::detail {
namespace {

class TapeOutput : public RawJsonChecks {
public:
    static constexpr bool checks_utf8 = false;
    static constexpr bool has_forms = false;

    TapeOutput(TapeBuilder& builder, std::string& scratch) noexcept
        : RawJsonChecks(scratch), builder_(&builder) {}

    bool null() const { return builder_->null(); }
    bool boolean(bool value) const { return builder_->boolean(value); }
    bool int64(std::int64_t value) const { return builder_->int64(value); }
    bool uint64(std::uint64_t value) const { return builder_->uint64(value); }
    bool real(double value) const { return builder_->real(value); }
    bool string(std::string_view text) const { return builder_->string(text); }
    bool key(std::string_view text) const { return builder_->key(text); }
    bool raw(std::string_view json) const { return builder_->raw(json); }
    bool begin_array() const { return builder_->begin_array(); }
    bool end_array() const { return builder_->end_array(); }
    bool begin_object() const { return builder_->begin_object(); }
    bool end_object() const { return builder_->end_object(); }

protected:
    TapeBuilder* builder_;
};

struct FormOutput : TapeOutput {
    static constexpr bool has_forms = true;

    using TapeOutput::TapeOutput;

    bool wide_int64(std::int64_t value) const { return builder_->wide_int64(value); }
    bool real32(float value) const { return builder_->real32(value); }
    bool integer_key(std::string_view digits) const { return builder_->integer_key(digits); }
    bool instant(jsonplug_instant value) const { return builder_->instant(value); }
    bool bytes(std::uint32_t meaning, std::string_view content) const {
        return builder_->bytes(meaning, content);
    }
    bool copy(TapeNode scalar) const { return replay_scalar(scalar, *builder_); }
};

} // namespace

WalkResult walk(const jsonplug_type& type, const void* object, TapeBuilder& sink, Forms forms,
                std::uint32_t max_depth, WalkerScratch& scratch) {
    const auto run = [&](auto output) {
        Walker walker(output, max_depth, scratch);
        WalkResult result = walker.run(type, object);
        if (result.complete || result.error) {
            return result;
        }
        // The walker has checked all else that a builder can fail for.
        if (sink.failure() != TapeBuilder::Failure::out_of_range) {
            throw std::bad_alloc();
        }
        walker.refuse({ErrorCode::out_of_range,
                       "out of range: the raw JSON has a number that does not fit a double"});
        return walker.result();
    };
    return forms == Forms::kept ? run(FormOutput(sink, scratch.text))
                                : run(TapeOutput(sink, scratch.text));
}

} // namespace jsonplug::detail
