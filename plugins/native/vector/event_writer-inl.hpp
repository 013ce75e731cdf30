/// Writes the events that core sends.
class EventWriter {
public:
    explicit EventWriter(jsonplug_output& output) noexcept : output_(output) {}

    bool null() noexcept { return begin_value() && end_value(write_null(output_.cursor())); }
    bool boolean(bool value) noexcept {
        return begin_value() && end_value(write_boolean(output_.cursor(), value));
    }
    bool int64(std::int64_t value) noexcept { return integer(direct::Integer::of(value)); }
    bool uint64(std::uint64_t value) noexcept { return integer({value, false}); }
    bool real(double value) noexcept {
        return begin_value() && end_value(write_double(output_.cursor(), value));
    }
    bool string(std::string_view text) noexcept {
        return begin_value() && end_value(write_any_string(output_, output_.cursor(), text));
    }
    bool raw(std::string_view text) noexcept {
        return begin_value() && end_value(output_.append(output_.cursor(), text));
    }
    bool key(std::string_view text) noexcept { return string(text) && start_with(':'); }
    bool begin_array() noexcept { return begin_value() && start_with('['); }
    bool begin_object() noexcept { return begin_value() && start_with('{'); }
    bool end_array() noexcept { return end_value(output_.put(output_.cursor(), ']')); }
    bool end_object() noexcept { return end_value(output_.put(output_.cursor(), '}')); }

private:
    bool integer(direct::Integer value) noexcept {
        return begin_value() && end_value(write_integer(output_.cursor(), value));
    }

    bool begin_value() noexcept {
        char* out = output_.reserve(output_.cursor(), 1 + Output::value_room);
        if (out == nullptr) {
            return false;
        }
        *out = ',';
        return output_.commit(out + (follows_value_ ? 1 : 0));
    }

    bool end_value(char* out) noexcept {
        follows_value_ = true;
        return output_.commit(out);
    }

    bool start_with(char character) noexcept {
        follows_value_ = false;
        return output_.commit(output_.put(output_.cursor(), character));
    }

    Output output_;
    bool follows_value_ = false;
};
