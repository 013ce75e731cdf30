/// The SDK's JsonSink, which also writes a Document or a Value from its tape. Only arrays, objects
/// and unusual tokens cost a call.
template <bool IsPretty, class Scalars = std::conditional_t<IsPretty, PrettySpelling, Spelling>>
class TextSink : public JsonSink<Scalars, IsPretty> {
    using Layout = JsonSink<Scalars, IsPretty>;
    using Container = direct::Container;
    using TapeNode = direct::TapeNode;

public:
    HWY_INLINE TextSink(Workspace& workspace, const jsonplug_direct_writing& writing) noexcept
        : Layout(workspace, writing) {}

    HWY_NOINLINE char* dynamic(char* out, const Node& node, const void* object,
                               std::uint32_t depth) noexcept {
        const jsonplug_tape_access& access = *jsonplug_extras(node.type)->tape;
        direct::ScratchTape& scratch = this->workspace().tape;
        TapeNode root(access.view(object, scratch.lend_to(access)));
        const bool is_written = root.words() != nullptr && put_value(out, root, depth);
        scratch.trim();
        return is_written ? out : nullptr;
    }

private:
    /// With its quotes, such a key has the room that the layout leaves for a field's name.
    static constexpr std::size_t longest_short = Block::size - 2;
    static_assert(Block::size <= direct::Field::prefix_capacity);

    /// Moves `node` to its sibling. Where the size is known, the next node need not wait for it.
    HWY_INLINE bool put_value(char*& out, TapeNode& node, std::uint32_t depth) noexcept {
        const TapeNode value = node;
        const unsigned kind = value.kind();
        if (kind == JSONPLUG_NODE_STRING) {
            node = value.next();
            return put_short_string(out, value) || (out = put_string(out, value)) != nullptr;
        }
        if (kind == JSONPLUG_NODE_INT64) {
            node = TapeNode(value.words() + 2);
            out = write_integer(out, direct::Integer::of(value.int64()));
            return true;
        }
        if (kind <= JSONPLUG_NODE_TRUE) {
            node = TapeNode(value.words() + 1);
            store_word(out, load_word(&"null    false   true    "[std::size_t{8} * kind]));
            out += 4 + kind % 2;
            return true;
        }
        if (kind == JSONPLUG_NODE_DOUBLE) {
            node = TapeNode(value.words() + 2);
            out = IsPretty ? this->real(out, value.real()) : write_double(out, value.real());
            return out != nullptr;
        }
        node = value.next();
        if (!value.is_container()) [[unlikely]] {
            out = put_other(out, value);
        } else if (depth >= this->max_depth()) [[unlikely]] {
            return false;
        } else if (value.count() == 0) {
            std::memcpy(out, kind == JSONPLUG_NODE_ARRAY ? "[]" : "{}", 2);
            out += 2;
        } else {
            out = kind == JSONPLUG_NODE_ARRAY ? put_children<Container::array>(out, value, depth)
                                              : put_children<Container::object>(out, value, depth);
        }
        return out != nullptr;
    }

    template <Container Kind>
    HWY_NOINLINE char* put_children(char* out, TapeNode parent, std::uint32_t depth) noexcept {
        typename Layout::Scope scope;
        std::size_t left = parent.count();
        out = this->open(out, Kind, scope, left, depth);
        for (TapeNode node = parent.first(); out != nullptr; out = this->end_value(out, scope)) {
            if (left-- == 0) {
                return this->close(out, Kind, scope);
            }
            if ((Kind == Container::object && !put_key(out, node)) ||
                !put_value(out, node, depth + 1)) [[unlikely]] {
                break;
            }
        }
        return nullptr;
    }

    HWY_INLINE bool put_key(char*& out, TapeNode& node) noexcept {
        const TapeNode key = std::exchange(node, node.next());
        if (!put_short_string(out, key)) [[unlikely]] {
            if ((out = put_string(out, key)) == nullptr ||
                (out = this->output().reserve(out, 2 + Output::value_room)) == nullptr) {
                return false;
            }
        }
        std::memcpy(out, ": ", 2);
        out += IsPretty ? 2 : 1;
        return true;
    }

    /// A tape is padded, so a short string is one block whatever its length. False for any other,
    /// and for one that needs more than a copy.
    HWY_INLINE static bool put_short_string(char*& out, TapeNode node) noexcept {
        const std::string_view text = node.text();
        const Block block = Block::load(text.data());
        if (text.size() > longest_short ||
            (!node.has(JSONPLUG_NODE_PLAIN) && (block.special() & ((1U << text.size()) - 1)) != 0))
            [[unlikely]] {
            return false;
        }
        *out = '"';
        block.store(out + 1);
        out[1 + text.size()] = '"';
        out += text.size() + 2;
        return true;
    }

    HWY_NOINLINE char* put_string(char* out, TapeNode node) noexcept {
        const std::string_view text = node.text();
        if (!node.has(JSONPLUG_NODE_PLAIN)) {
            return this->string(out, text);
        }
        if ((out = this->output().reserve(out, text.size() + 2 + Block::size)) == nullptr) {
            return nullptr;
        }
        *out++ = '"';
        for (std::size_t done = 0; done < text.size(); done += Block::size) {
            Block::load(text.data() + done).store(out + done);
        }
        out[text.size()] = '"';
        return out + text.size() + 1;
    }

    HWY_NOINLINE char* put_other(char* out, TapeNode node) noexcept {
        switch (node.kind()) {
        case JSONPLUG_NODE_UINT64:
            return write_unsigned(out, node.uint64());
        case JSONPLUG_NODE_FLOAT:
            return this->real(out, node.real());
        case JSONPLUG_NODE_BIG_INTEGER:
            return this->output().append(out, node.text());
        default:
            const bool has_text = node.kind() != JSONPLUG_NODE_INSTANT || !node.form_text().empty();
            return has_text ? write_any_string(this->output(), out, node.form_text()) : nullptr;
        }
    }
};
