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
        // The commonest kinds go first, as a branch costs less than a jump through a table.
        if (op == Op::integer) {
            return not_null(write_integer(out, direct::load_integer(node, object)));
        }
        if (op == Op::text) {
            return write_text(node, out, object);
        }
        if (op == Op::list) {
            return write_list(node, out, object, depth);
        }
        switch (op) {
        case Op::boolean:
            return write_boolean(out, *static_cast<const bool*>(object));
        case Op::real64:
            return write_one_double(out, direct::load<double>(object));
        case Op::record:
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
        case Op::nullable: {
            const void* target = node.type->as.nullable.get(object);
            return target != nullptr ? write_any(*node.inner, out, target, depth) : write_null(out);
        }
        case Op::fixed_list:
            return write_elements(*node.inner, out, elements_of(node, object), depth);
        case Op::wide_record:
            return write_record(node, out, object, depth);
        case Op::special_record:
            return write_special_record(node, out, object, depth);
        case Op::sibling_tag:
            return write_sibling_tag(node, out, object);
        case Op::sibling_content: {
            const auto [content, place] = direct::content_of(node, object);
            return content != nullptr ? write_any(*content, out, place, depth) : nullptr;
        }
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

    HWY_NOINLINE static char* write_one_double(char* out, double value) noexcept {
        return write_double(out, value);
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

    // Every member and element is followed by a comma, and the closing bracket takes the place of
    // the last. Both `open` and `separate` leave room for a short name and a value.
    static constexpr std::size_t member_room = 1 + Field::prefix_capacity + Output::value_room;

    HWY_INLINE char* separate(char* out, char separator = ',') noexcept {
        if (out == nullptr || (out = output_.reserve(out, member_room)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = separator;
        return out + 1;
    }

    HWY_INLINE char* open(char* out, char bracket, std::uint32_t depth) noexcept {
        return depth < max_depth_ ? separate(out, bracket) : nullptr;
    }

    HWY_INLINE static char* close(char* out, char bracket, bool is_empty) noexcept {
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        out += is_empty ? 1 : 0;
        out[-1] = bracket;
        return out;
    }

    /// Common kinds of element get a loop of their own, which need not ask the kind again.
    HWY_INLINE char* write_elements(const Node& element, char* out, jsonplug_elements elements,
                                    std::uint32_t depth) noexcept {
        switch (element.op) {
        case Op::integer:
            return write_each<Op::integer>(element, out, elements, depth);
        case Op::real64:
            return write_doubles(out, elements, depth);
        case Op::text:
            return write_each<Op::text>(element, out, elements, depth);
        case Op::fixed_list:
            return is_point(element) ? write_points(element, out, elements, depth)
                                     : write_each<Op::handed_back>(element, out, elements, depth);
        case Op::record:
            return write_each<Op::record>(element, out, elements, depth);
        default:
            return write_each<Op::handed_back>(element, out, elements, depth);
        }
    }

    /// Op::handed_back stands for any kind.
    template <Op Kind>
    HWY_INLINE char* write_element(const Node& node, char* out, const void* object,
                                   std::uint32_t depth) noexcept {
        if constexpr (Kind == Op::integer) {
            return write_integer(out, direct::load_integer(node, object));
        } else if constexpr (Kind == Op::text) {
            return write_text(node, out, object);
        } else if constexpr (Kind == Op::record) {
            return write_members(node, out, object, depth);
        } else {
            return write_any(node, out, object, depth);
        }
    }

    template <Op Kind>
    HWY_NOINLINE char* write_each(const Node& element, char* out, jsonplug_elements elements,
                                  std::uint32_t depth) noexcept {
        out = open(out, '[', depth);
        const char* place = static_cast<const char*>(elements.data);
        for (std::size_t left = elements.count; left != 0 && out != nullptr; --left) {
            out = separate(write_element<Kind>(element, out, place, depth + 1));
            place += element.size;
        }
        return close(out, ']', elements.count == 0);
    }

    HWY_INLINE char* write_run(DoubleRun& run, char* out, std::size_t count,
                               std::uint32_t depth) noexcept {
        out = open(out, '[', depth);
        for (std::size_t left = count; left != 0 && out != nullptr; --left) {
            out = separate(run.write_next(out));
        }
        return close(out, ']', count == 0);
    }

    HWY_NOINLINE char* write_doubles(char* out, jsonplug_elements doubles,
                                     std::uint32_t depth) noexcept {
        DoubleRun run(doubles.data, doubles.count);
        return write_run(run, out, doubles.count, depth);
    }

    static bool is_point(const Node& fixed_list) noexcept {
        return fixed_list.inner->op == Op::real64 &&
               fixed_list.size == fixed_list.type->as.list.length * sizeof(double);
    }

    /// Fixed lists of doubles, side by side, are one run.
    HWY_NOINLINE char* write_points(const Node& point, char* out, jsonplug_elements points,
                                    std::uint32_t depth) noexcept {
        const std::size_t length = point.type->as.list.length;
        DoubleRun run(points.data, points.count * length);
        out = open(out, '[', depth);
        for (std::size_t left = points.count; left != 0 && out != nullptr; --left) {
            out = separate(write_run(run, out, length, depth + 1));
        }
        return close(out, ']', points.count == 0);
    }

    static jsonplug_elements elements_of(const Node& fixed_list, const void* object) noexcept {
        return {const_cast<void*>(object), fixed_list.type->as.list.length};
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
        return write_elements(*node.inner, out, elements, depth);
    }

    /// The state of a loop that core's `visit` runs.
    struct Visit {
        Writer& writer;
        const Node& inner;
        char* out;
        std::uint32_t depth;
        /// The record whose unknown keys these are.
        const Node* record = nullptr;
    };

    static bool visit_element(void* context, const void* element) noexcept {
        auto& [writer, inner, out, depth, record] = *static_cast<Visit*>(context);
        out = writer.separate(writer.write_any(inner, out, element, depth));
        return out != nullptr;
    }

    static bool visit_entry(void* context, jsonplug_chars key, const void* value) noexcept {
        auto& [writer, inner, out, depth, record] = *static_cast<Visit*>(context);
        if (key.data == nullptr || (record != nullptr && record->keys.find(direct::Key::of(
                                                             {key.data, key.size})) != nullptr)) {
            return false;
        }
        out = writer.separate(write_any_string(writer.output_, out, {key.data, key.size}), ':');
        return out != nullptr && visit_element(context, value);
    }

    HWY_NOINLINE char* write_visited_list(const Node& node, char* out, const void* object,
                                          std::uint32_t depth) noexcept {
        Visit visit{*this, *node.inner, open(out, '[', depth), depth + 1};
        return visit.out != nullptr && node.type->as.list.visit(object, visit_element, &visit)
                   ? close(visit.out, ']', visit.out[-1] != ',')
                   : nullptr;
    }

    HWY_NOINLINE char* write_map(const Node& node, char* out, const void* object,
                                 std::uint32_t depth) noexcept {
        Visit visit{*this, *node.inner, open(out, '{', depth), depth + 1};
        return visit.out != nullptr && node.type->as.map.visit(object, visit_entry, &visit)
                   ? close(visit.out, '}', visit.out[-1] != ',')
                   : nullptr;
    }

    /// A copy of fixed size is two stores, whatever the name's length.
    HWY_INLINE char* write_prefix(const Node& node, const Field& field, char* out) noexcept {
        const std::size_t size = field.prefix_size;
        if (size == 0) [[unlikely]] {
            return write_long_prefix(node.prefixes[field.index], out);
        }
        for (std::size_t i = 0; i < Field::prefix_capacity; i += SmallBlock::size) {
            SmallBlock::load(&field.prefix[i]).store(out + i);
        }
        return not_null(out + size);
    }

    HWY_NOINLINE char* write_long_prefix(std::string_view prefix, char* out) noexcept {
        out = output_.append(out, prefix);
        return out != nullptr ? output_.reserve(out, Output::value_room) : nullptr;
    }

    template <bool KeepsUnknown = false>
    HWY_INLINE char* write_members(const Node& node, char* out, const void* object,
                                   std::uint32_t depth) noexcept {
        if ((out = open(out, '{', depth)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        for (const Field& field : std::span(node.fields.data(), node.field_count)) {
            const void* member = field.in(object);
            const Node* value = field.node;
            Op op = field.write_op;
            if (field.omission != direct::Omission::never) [[unlikely]] {
                if (field.omission == direct::Omission::if_null) {
                    member = value->type->as.nullable.get(member);
                    value = value->inner;
                    op = value->op;
                } else if (direct::is_omitted(field, member)) {
                    member = nullptr;
                }
                if (member == nullptr) {
                    continue;
                }
            }
            if ((out = write_prefix(node, field, out)) == nullptr ||
                (out = separate(write(op, *value, out, member, depth + 1))) == nullptr)
                [[unlikely]] {
                return nullptr;
            }
        }
        if (KeepsUnknown) {
            Visit visit{*this, *node.inner->inner, out, depth + 1, &node};
            if (!node.inner->type->as.map.visit(direct::unknown_keys_of(node, object), visit_entry,
                                                &visit)) {
                return nullptr;
            }
            out = visit.out;
        }
        return close(out, '}', out[-1] != ',');
    }

    HWY_NOINLINE char* write_record(const Node& node, char* out, const void* object,
                                    std::uint32_t depth) noexcept {
        return write_members(node, out, object, depth);
    }

    HWY_NOINLINE char* write_special_record(const Node& node, char* out, const void* object,
                                            std::uint32_t depth) noexcept {
        return node.inner != nullptr ? write_members<true>(node, out, object, depth)
                                     : write_record(node, out, object, depth);
    }

    HWY_NOINLINE char* write_sibling_tag(const Node& node, char* out, const void* object) noexcept {
        void* held = nullptr;
        const direct::Alternative* alternative = direct::active_alternative(node, object, held);
        if (alternative == nullptr) {
            return nullptr;
        }
        if (alternative != node.fallback) {
            return output_.append(out, alternative->literal);
        }
        // A known tag here would read back as another alternative.
        const Field& kept = alternative->node->fields[0];
        const auto [text, size] = kept.node->type->as.text.view(kept.in(held));
        return node.tags.find(direct::Key::of({text, size})) == nullptr
                   ? write_any_string(output_, out, {text, size})
                   : nullptr;
    }

    HWY_NOINLINE char* write_positional(const Node& node, char* out, const void* object,
                                        std::uint32_t depth) noexcept {
        out = open(out, '[', depth);
        for (std::size_t index = 0; index < node.field_count && out != nullptr; ++index) {
            const Field& field = node.fields[index];
            out = separate(write_any(*field.node, out, field.in(object), depth + 1));
        }
        return close(out, ']', node.field_count == 0);
    }

    HWY_NOINLINE char* write_choice(const Node& node, char* out, const void* object,
                                    std::uint32_t depth) noexcept {
        std::size_t index = 0;
        const void* active = node.type->as.choice.active(object, &index);
        if (active == nullptr) {
            return nullptr;
        }
        const Node* record = node.alternatives[index].node;
        return record != nullptr ? write_any(*record, out, active, depth)
                                 : hand_back(node, out, object, depth);
    }

    HWY_NOINLINE char* write_proxy(const Node& node, char* out, const void* object,
                                   std::uint32_t depth) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const staging::Temporary stand_in(workspace_.arena, *proxy.stand_in);
        return stand_in.get() != nullptr && proxy.store(object, stand_in.get())
                   ? write_any(*node.inner, out, stand_in.get(), depth)
                   : nullptr;
    }

    HWY_NOINLINE char* hand_back(const Node& node, char* out, const void* object,
                                 std::uint32_t depth) noexcept {
        output_.commit(out);
        return writing_.write_value(&writing_, node.type, object, depth) ? output_.resume()
                                                                         : nullptr;
    }

    Output output_;
    Workspace& workspace_;
    const jsonplug_direct_writing& writing_;
    std::uint32_t max_depth_;
};
