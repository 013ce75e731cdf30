// A part of reader-inl.hpp: keys that come twice. Only a reader that explains compares their
// values.
namespace plan_reading {

/// Moves both positions past their values. Members must come in the same order.
template <class Reader> bool are_same(Reader& reader, At<Reader>& a, At<Reader>& b, Depth depth) {
    auto& source = reader.source;
    Item first{};
    Item second{};
    const At<Reader> after_first = read_item(source, a, first);
    std::string text(first.view());
    first.text = {text.data(), text.size()};
    const At<Reader> after_second = read_item(source, b, second);
    if (after_first == nullptr || after_second == nullptr || !reader.call.is_same(first, second)) {
        return false;
    }
    if (!first.begins_container()) {
        a = after_first;
        b = after_second;
        return true;
    }
    const Container kind =
        first.kind == JSONPLUG_ITEM_BEGIN_ARRAY ? Container::array : Container::object;
    Scope<Reader> in_a{};
    Scope<Reader> in_b{};
    a = source.open(a, kind, in_a, depth);
    b = source.open(b, kind, in_b, depth);
    if (a == nullptr || b == nullptr) {
        return false;
    }
    bool more = !source.is_empty(a, kind, in_a);
    for (bool b_has_more = !source.is_empty(b, kind, in_b); more || b_has_more;
         b_has_more = source.has_next(b, kind, in_b, depth)) {
        if (more != b_has_more) {
            return false;
        }
        if (std::string_view key; kind == Container::object) {
            a = look_at_key(reader, a, key);
            text = a != nullptr ? key : "";
            b = look_at_key(reader, b, key);
            b = b != nullptr && key == text ? b : nullptr;
        }
        if (a == nullptr || b == nullptr || !are_same(reader, a, b, depth + 1)) {
            return false;
        }
        more = source.has_next(a, kind, in_a, depth);
    }
    a = source.close(a, kind, in_a, depth);
    b = source.close(b, kind, in_b, depth);
    return a != nullptr && b != nullptr;
}

/// The repeated keys of one object. It goes through the object's members at the first question.
template <class Reader, bool = Reader::explains> class Repeats {
public:
    /// The keys of a `record` count by their fields.
    Repeats(At<Reader> object, const Node* record, Depth depth) noexcept
        : object_(object), record_(record), depth_(depth) {}

    /// Whether an earlier member has the key of the one whose value is at `at`.
    bool has_earlier(Reader& reader, std::string_view key, At<Reader> at) {
        return reader.source.offset_of(earlier(reader, key, at)) != reader.source.offset_of(at);
    }

    /// For a key that has come before: passes its value at `at` if that is the same, and else
    /// refuses it.
    JSONPLUG_NOINLINE At<Reader> pass_or_refuse(Reader& reader, std::string_view key,
                                                At<Reader> at) {
        if (reader.call.takes_equal_repeats) {
            // The latest takes the place of the one before, so that no value is compared more than
            // twice.
            At<Reader> before = std::exchange(earlier(reader, key, at), at);
            if (At<Reader> end = at;
                reader.source.offset_of(before) != reader.source.offset_of(at) &&
                are_same(reader, before, end, depth_ + 1)) {
                return end;
            }
        }
        return refuse_key(reader, Flaw::repeated_key, nullptr, at, depth_);
    }

private:
    At<Reader>& earlier(Reader& reader, std::string_view wanted, At<Reader> fallback) {
        std::string name(wanted);
        Scope<Reader> scope{};
        At<Reader> at = values_ == nullptr
                            ? reader.source.open(object_, Container::object, scope, depth_)
                            : nullptr;
        values_ = values_ != nullptr ? std::move(values_)
                                     : std::make_unique<std::map<std::string, At<Reader>>>();
        for (std::string_view key; at != nullptr;) {
            at = look_at_key(reader, at, key);
            if (at != nullptr) {
                const Field* field =
                    record_ != nullptr ? find_field(*record_, Key::of(key)) : nullptr;
                values_->emplace(field != nullptr ? field->name.text.view() : key, at);
                at = look_past(reader, at, depth_ + 1);
            }
            at = at != nullptr && reader.source.has_next(at, Container::object, scope, depth_)
                     ? at
                     : nullptr;
        }
        return values_->emplace(std::move(name), fallback).first->second;
    }

    At<Reader> object_;
    const Node* record_;
    Depth depth_;
    std::unique_ptr<std::map<std::string, At<Reader>>> values_;
};

/// Any other reader just stops.
template <class Reader> struct Repeats<Reader, false> {
    JSONPLUG_ALWAYS_INLINE Repeats(At<Reader> /*object*/, const Node* /*record*/,
                                   Depth /*depth*/) noexcept {}
    JSONPLUG_ALWAYS_INLINE static At<Reader>
    pass_or_refuse(Reader& /*reader*/, std::string_view /*key*/, At<Reader> /*at*/) noexcept {
        return nullptr;
    }
};

} // namespace plan_reading
