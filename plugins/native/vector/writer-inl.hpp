/// Writes an object in one pass, led by its plan. Each function takes the cursor, with
/// Output::value_room bytes after it, and answers the new one, or null to stop.
class Writer {
public:
    Writer(Workspace& workspace, const jsonplug_direct_writing& writing) noexcept
        : output_(*writing.output), workspace_(workspace), writing_(writing),
          max_depth_(writing.max_depth) {}

    bool write_document(const Node& root, const void* object) noexcept {
        char* out = output_.reserve(output_.cursor(), Output::value_room);
        const bool is_written = out != nullptr && output_.commit(write_any(root, out, object, 0));
        workspace_.text.trim();
        return is_written;
    }

private:
    /// Common values are written in the loop of their container, without a call.
    HWY_INLINE char* write(Op op, const Node& node, char* out, const void* object,
                           std::uint32_t depth) noexcept {
        switch (op) {
        case Op::boolean:
            return write_boolean(out, *static_cast<const bool*>(object));
        case Op::integer:
            return write_integer(out, direct::load_integer(node, object));
        case Op::real64:
            return write_double(out, direct::load<double>(object));
        case Op::text:
            return write_text(node, out, object);
        case Op::nullable: {
            const void* target = node.type->as.nullable.get(object);
            return target != nullptr ? write_any(*node.inner, out, target, depth) : write_null(out);
        }
        case Op::fixed_list:
            return write_elements(*node.inner, out, object, node.type->as.list.length, depth);
        case Op::list:
            return write_list(node, out, object, depth);
        case Op::record:
        case Op::wide_record:
            return write_record(node, out, object, depth);
        default:
            return write_rare(node, out, object, depth);
        }
    }

    HWY_NOINLINE char* write_any(const Node& node, char* out, const void* object,
                                 std::uint32_t depth) noexcept {
        return write(node.op, node, out, object, depth);
    }

    HWY_NOINLINE char* write_rare(const Node& node, char* out, const void* object,
                                  std::uint32_t depth) noexcept {
        switch (node.op) {
        case Op::real32:
            return write_real(out, direct::load<float>(object));
        case Op::map:
            return write_map(node, out, object, depth);
        case Op::positional:
            return write_positional(node, out, object, depth);
        case Op::choice:
            return write_choice(node, out, object, depth);
        case Op::proxy:
            return write_proxy(node, out, object, depth);
        case Op::tag:
            return output_.append(out, node.literal);
        default:
            return hand_back(node, out, object, depth);
        }
    }

    HWY_NOINLINE HWY_FLATTEN static char* write_double(char* out, double value) noexcept {
        return write_real(out, value);
    }

    HWY_INLINE char* write_text(const Node& node, char* out, const void* object) noexcept {
        const jsonplug_text_type& type = node.type->as.text;
        if (type.view == nullptr) [[unlikely]] {
            return write_formatted(type, out, object);
        }
        const jsonplug_chars text = type.view(object);
        return text.data != nullptr ? write_string(output_, out, {text.data, text.size}) : nullptr;
    }

    HWY_NOINLINE char* write_formatted(const jsonplug_text_type& type, char* out,
                                       const void* object) noexcept {
        Buffer& buffer = workspace_.text;
        for (std::size_t size = 1; size != SIZE_MAX && buffer.reserve(size);) {
            size = type.format(object, buffer.data(), buffer.capacity());
            if (size <= buffer.capacity()) {
                return write_any_string(output_, out, {buffer.data(), size});
            }
        }
        return nullptr;
    }

    /// Each member or element starts with a separator, and the first one's is the opening bracket.
    HWY_INLINE char* close(char* out, char separator, char bracket) const noexcept {
        if (separator != ',') {
            *out++ = separator;
        }
        return output_.put(out, bracket);
    }

    HWY_INLINE char* separate(char* out, char& separator) const noexcept {
        if ((out = output_.reserve(out, 1 + Output::value_room)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = std::exchange(separator, ',');
        return out + 1;
    }

    HWY_NOINLINE char* write_elements(const Node& element, char* out, const void* first,
                                      std::size_t count, std::uint32_t depth) noexcept {
        if (depth >= max_depth_) [[unlikely]] {
            return nullptr;
        }
        char separator = '[';
        for (const char* place = static_cast<const char*>(first); count != 0; --count) {
            if ((out = separate(out, separator)) == nullptr ||
                (out = write(element.op, element, out, place, depth + 1)) == nullptr) [[unlikely]] {
                return nullptr;
            }
            place += element.size;
        }
        return close(out, separator, ']');
    }

    HWY_INLINE char* write_list(const Node& node, char* out, const void* object,
                                std::uint32_t depth) noexcept {
        const jsonplug_list_type& list = node.type->as.list;
        if (list.view == nullptr) [[unlikely]] {
            return write_visited_list(node, out, object, depth);
        }
        const jsonplug_elements elements = list.view(object);
        if (elements.count == 0 && depth < max_depth_) {
            store_word(out, load_word<std::uint16_t>("[]"));
            return out + 2;
        }
        return write_elements(*node.inner, out, elements.data, elements.count, depth);
    }

    /// The state of a loop that core's `visit` runs.
    struct Visit {
        Writer& writer;
        const Node& inner;
        char* out;
        std::uint32_t depth;
        char separator;
    };

    static bool visit_element(void* context, const void* element) noexcept {
        auto& [writer, inner, out, depth, separator] = *static_cast<Visit*>(context);
        return (out = writer.separate(out, separator)) != nullptr &&
               (out = writer.write_any(inner, out, element, depth)) != nullptr;
    }

    static bool visit_entry(void* context, jsonplug_chars key, const void* value) noexcept {
        auto& [writer, inner, out, depth, separator] = *static_cast<Visit*>(context);
        char colon = ':';
        return key.data != nullptr && (out = writer.separate(out, separator)) != nullptr &&
               (out = write_any_string(writer.output_, out, {key.data, key.size})) != nullptr &&
               (out = writer.separate(out, colon)) != nullptr &&
               (out = writer.write_any(inner, out, value, depth)) != nullptr;
    }

    HWY_NOINLINE char* write_visited_list(const Node& node, char* out, const void* object,
                                          std::uint32_t depth) noexcept {
        Visit visit{*this, *node.inner, out, depth + 1, '['};
        return depth < max_depth_ && node.type->as.list.visit(object, visit_element, &visit)
                   ? close(visit.out, visit.separator, ']')
                   : nullptr;
    }

    HWY_NOINLINE char* write_map(const Node& node, char* out, const void* object,
                                 std::uint32_t depth) noexcept {
        Visit visit{*this, *node.inner, out, depth + 1, '{'};
        return depth < max_depth_ && node.type->as.map.visit(object, visit_entry, &visit)
                   ? close(visit.out, visit.separator, '}')
                   : nullptr;
    }

    /// A copy of fixed size is one or two stores, whatever the name's length.
    HWY_INLINE char* write_prefix(const Node& node, const Field& field, char* out,
                                  char separator) const noexcept {
        const bool fits = field.prefix_size != 0;
        const std::size_t size = fits ? field.prefix_size : node.prefixes[field.index].size();
        if ((out = output_.reserve(out, size + Output::value_room)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        static_assert(Field::prefix_capacity <= Output::value_room);
        if (fits) [[likely]] {
            for (std::size_t i = 0; i < Field::prefix_capacity; i += Block::size) {
                Block::load(&field.prefix[i]).store(out + i);
            }
        } else {
            std::memcpy(out, node.prefixes[field.index].data(), size);
        }
        *out = separator;
        return out + size;
    }

    HWY_NOINLINE char* write_record(const Node& node, char* out, const void* object,
                                    std::uint32_t depth) noexcept {
        if (depth >= max_depth_) [[unlikely]] {
            return nullptr;
        }
        char separator = '{';
        for (const Field& field : std::span(node.fields.data(), node.field_count)) {
            const void* member = field.in(object);
            if (field.may_be_omitted && direct::is_omitted(field, member)) {
                continue;
            }
            if ((out = write_prefix(node, field, out, std::exchange(separator, ','))) == nullptr ||
                (out = write(field.write_op, *field.node, out, member, depth + 1)) == nullptr)
                [[unlikely]] {
                return nullptr;
            }
        }
        return close(out, separator, '}');
    }

    HWY_NOINLINE char* write_positional(const Node& node, char* out, const void* object,
                                        std::uint32_t depth) noexcept {
        if (depth >= max_depth_) {
            return nullptr;
        }
        char separator = '[';
        for (const Field& field : std::span(node.fields.data(), node.field_count)) {
            if ((out = separate(out, separator)) == nullptr ||
                (out = write_any(*field.node, out, field.in(object), depth + 1)) == nullptr) {
                return nullptr;
            }
        }
        return close(out, separator, ']');
    }

    HWY_NOINLINE char* write_choice(const Node& node, char* out, const void* object,
                                    std::uint32_t depth) noexcept {
        std::size_t index = 0;
        const void* active = node.type->as.choice.active(object, &index);
        if (active == nullptr) {
            return nullptr;
        }
        const Node* record = node.alternatives[index].record;
        return record != nullptr ? write_record(*record, out, active, depth)
                                 : hand_back(node, out, object, depth);
    }

    HWY_NOINLINE char* write_proxy(const Node& node, char* out, const void* object,
                                   std::uint32_t depth) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const direct::Temporary stand_in(workspace_.arena, *proxy.stand_in);
        return stand_in.get() != nullptr && proxy.store(object, stand_in.get())
                   ? write_any(*node.inner, out, stand_in.get(), depth)
                   : nullptr;
    }

    HWY_NOINLINE char* hand_back(const Node& node, char* out, const void* object,
                                 std::uint32_t depth) noexcept {
        output_.commit(out);
        return writing_.write_value(&writing_, node.type, object, depth) ? output_.cursor()
                                                                         : nullptr;
    }

    Output output_;
    Workspace& workspace_;
    const jsonplug_direct_writing& writing_;
    std::uint32_t max_depth_;
};
