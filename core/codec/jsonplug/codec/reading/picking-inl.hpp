// A part of reader-inl.hpp: the one value at a JSON Pointer. All around it is passed.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_reading {

/// The first step of a valid JSON Pointer that is not empty. For its few bytes, loops are faster
/// than calls of memchr and memcmp.
class PointerStep {
public:
    explicit PointerStep(std::string_view pointer) {
        bool has_escape = false;
        std::size_t end = 1;
        for (; end < pointer.size() && pointer[end] != '/'; ++end) {
            has_escape = has_escape || pointer[end] == '~';
        }
        key = pointer.substr(1, end - 1);
        rest = pointer.substr(end);
        if (has_escape) [[unlikely]] {
            for (std::size_t at = 0; at < key.size(); ++at) {
                unescaped_ += key[at] != '~' ? key[at] : key[++at] == '0' ? '~' : '/';
            }
            key = unescaped_;
        }
    }
    PointerStep(const PointerStep&) = delete;
    PointerStep& operator=(const PointerStep&) = delete;

    bool is_key(std::string_view other) const noexcept {
        return other.size() == key.size() && std::ranges::mismatch(key, other).in1 == key.end();
    }

    /// False unless it is digits without a leading zero.
    bool is_index(std::size_t& index) const noexcept {
        const auto [end, failure] = std::from_chars(key.data(), key.data() + key.size(), index);
        return failure == std::errc{} && end == key.data() + key.size() &&
               (key.size() == 1 || key[0] != '0');
    }

    std::string_view key;
    std::string_view rest;

private:
    std::string unescaped_;
};

template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_picked(Reader& reader, const Node& node, std::string_view pointer,
                                         const At<Reader> start, void* object, Depth depth) {
    if (pointer.empty()) {
        return read_any(reader, *node.inner, start, object, depth);
    }
    const bool may_be_absent = node.inner->kind == Kind::nullable;
    if (may_be_absent && reader.source.is_null(start)) {
        return pass_apart(reader, start, depth);
    }
    const PointerStep step(pointer);
    std::size_t wanted = 0;
    const Container kind = reader.source.peek(start) == Token::array && step.is_index(wanted)
                               ? Container::array
                               : Container::object;
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, kind, scope, depth);
    if (at == nullptr) [[unlikely]] {
        return refuse(reader, Flaw::mismatch, &node, start, depth);
    }
    Repeats<Reader> repeats(start, nullptr, depth);
    bool is_found = false;
    std::size_t count = 0;
    for (bool more = !reader.source.is_empty(at, kind, scope); more;
         more = reader.source.has_next(at, kind, scope, depth), ++count) {
        std::string_view key;
        if (kind == Container::array) {
            enter_element(reader, count, depth);
        } else if ((at = read_key(reader, at, key, depth)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        if (kind == Container::array ? count != wanted : !step.is_key(key)) {
            at = pass(reader, at, depth + 1);
        } else if (std::exchange(is_found, true) && reader.call.refuses_repeated_keys) {
            at = repeats.pass_or_refuse(reader, step.key, at);
        } else {
            at = read_picked(reader, node, step.rest, at, object, depth + 1);
        }
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
    }
    at = close(reader, at, kind, scope, depth);
    return at == nullptr || is_found || may_be_absent
               ? at
               : refuse_ended(
                     reader, kind == Container::array ? Flaw::missing_element : Flaw::missing_field,
                     node, at, depth, count, step.key);
}

} // namespace plan_reading
// NOLINTEND(bugprone-assignment-in-if-condition)
