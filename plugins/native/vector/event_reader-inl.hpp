/// Sends a document as events.
class EventReader : public Scanner {
public:
    EventReader(Workspace& workspace, const sdk::Reading& reading) noexcept
        : Scanner(workspace, reading.max_depth()), sink_(reading) {}

    HWY_INLINE const char* send(const char* at, std::uint32_t depth) noexcept {
        switch (*at) {
        case '"': {
            std::string_view text;
            at = read_string(at, text);
            return at != nullptr && sink_.string(text) ? at : nullptr;
        }
        case '{':
            return send_object(at, depth);
        case '[':
            return send_array(at, depth);
        case 'n':
            at = pass_null(at);
            return at != nullptr && sink_.null() ? at : nullptr;
        case 't':
        case 'f': {
            bool value = false;
            at = pass_boolean(at, value);
            return at != nullptr && sink_.boolean(value) ? at : nullptr;
        }
        default:
            return send_number(at);
        }
    }

private:
    /// All but short integers go as text, for only the receiver knows what to round them to.
    HWY_NOINLINE const char* send_number(const char* at) noexcept {
        Integer value;
        const char* end = read_short_integer(source(), at, value);
        if (end != nullptr && value.magnitude <= INT64_MAX) {
            const auto magnitude = static_cast<std::int64_t>(value.magnitude);
            return sink_.int64(value.negative ? -magnitude : magnitude) ? end : nullptr;
        }
        end = skip_number(source(), at);
        return end != nullptr && sink_.number({at, static_cast<std::size_t>(end - at)}) ? end
                                                                                        : nullptr;
    }

    HWY_NOINLINE const char* send_array(const char* at, std::uint32_t depth) noexcept {
        at = enter(at, '[', depth);
        if (at == nullptr || !sink_.begin_array()) {
            return nullptr;
        }
        if (*at != ']') {
            do {
                at = send(at, depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        at = at != nullptr ? leave(at, ']', depth) : nullptr;
        return at != nullptr && sink_.end_array() ? at : nullptr;
    }

    HWY_INLINE const char* send_member(const char* at, std::uint32_t depth) noexcept {
        std::string_view key;
        if ((at = read_string(at, key)) == nullptr || (at = pass_colon(at)) == nullptr) {
            return nullptr;
        }
        const jsonplug_flow flow = sink_.offer_key(key);
        if (flow != JSONPLUG_SKIP) {
            return flow != JSONPLUG_STOP ? send(at, depth) : nullptr;
        }
        at = skip_any(at, depth);
        return at != nullptr && sink_.skipped() ? at : nullptr;
    }

    HWY_NOINLINE const char* send_object(const char* at, std::uint32_t depth) noexcept {
        at = enter(at, '{', depth);
        if (at == nullptr || !sink_.begin_object()) {
            return nullptr;
        }
        if (*at != '}') {
            do {
                at = send_member(at, depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        at = at != nullptr ? leave(at, '}', depth) : nullptr;
        return at != nullptr && sink_.end_object() ? at : nullptr;
    }

    EventSink sink_;
};
