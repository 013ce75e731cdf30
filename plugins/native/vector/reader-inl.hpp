/// Reads a document into an object in one pass, led by the object's plan.
class Reader : public Scanner {
public:
    Reader(Workspace& workspace, const jsonplug_direct_reading& reading) noexcept
        : Scanner(workspace, reading.max_depth), reading_(reading) {}

    /// Common values are read in the loop of their container, without a call.
    HWY_INLINE const char* read(Op op, const Node& node, const char* at, void* object,
                                std::uint32_t depth) noexcept {
        switch (op) {
        case Op::boolean:
            return pass_boolean(at, *static_cast<bool*>(object));
        case Op::integer:
            return read_integer(source(), at, node, object);
        case Op::real64:
            return read_real<double>(source(), at, object);
        case Op::text:
            return read_text(node, at, object);
        case Op::nullable:
            return read_nullable(node, at, object, depth);
        case Op::list:
            return read_list(node, at, object, depth);
        case Op::record:
            return read_record<Op::record>(node, at, object, depth);
        default:
            return read_rare(op, node, at, object, depth);
        }
    }

    HWY_NOINLINE const char* read_any(const Node& node, const char* at, void* object,
                                      std::uint32_t depth) noexcept {
        return read(node.op, node, at, object, depth);
    }

    /// Most documents are a record, and for a short one a call less counts.
    HWY_INLINE const char* read_root(const Node& node, const char* at, void* object) noexcept {
        return node.op == Op::record ? read(Op::record, node, at, object, 0)
                                     : read_any(node, at, object, 0);
    }

private:
    HWY_NOINLINE const char* read_rare(Op op, const Node& node, const char* at, void* object,
                                       std::uint32_t depth) noexcept {
        switch (op) {
        case Op::real32:
            return read_real<float>(source(), at, object);
        case Op::fixed_list:
            return read_fixed_list(node, at, object, depth);
        case Op::map:
            return read_map(node, at, object, depth);
        case Op::wide_record:
        case Op::special_record:
            return read_record<Op::special_record>(node, at, object, depth);
        case Op::positional:
            return read_positional(node, at, object, depth);
        case Op::choice:
            return read_choice(node, at, object, depth);
        case Op::sibling_tag:
            return read_sibling_tag(node, at, object);
        case Op::sibling_content: {
            const auto [content, place] = direct::content_of(node, object);
            return content != nullptr ? read_any(*content, at, place, depth) : nullptr;
        }
        case Op::proxy:
            return read_proxy(node, at, object, depth);
        case Op::tag:
        case Op::skip:
            return skip_any(at, depth);
        default:
            return hand_back(node, at, object, depth);
        }
    }

    HWY_INLINE const char* read_text(const Node& node, const char* at, void* object) noexcept {
        std::string_view text;
        at = read_string(at, text);
        return at != nullptr && node.type->as.text.assign_padded(object, text.data(), text.size())
                   ? at
                   : nullptr;
    }

    HWY_INLINE const char* read_nullable(const Node& node, const char* at, void* object,
                                         std::uint32_t depth) noexcept {
        const jsonplug_nullable_type& nullable = node.type->as.nullable;
        if (*at == 'n') {
            nullable.reset(object);
            return pass_null(at);
        }
        void* target = nullable.engage(object);
        return target != nullptr ? read_any(*node.inner, at, target, depth) : nullptr;
    }

    HWY_INLINE const char* read_fixed_list(const Node& node, const char* at, void* object,
                                           std::uint32_t depth) noexcept {
        const Node& element = *node.inner;
        char* place = static_cast<char*>(object);
        at = enter(at, '[', depth);
        for (std::size_t left = node.type->as.list.length; at != nullptr && left != 0;) {
            at = element.op == Op::real64 ? read_real<double>(source(), at, place)
                                          : read_any(element, at, place, depth + 1);
            if (at == nullptr || pass_comma(at, depth) != (--left != 0)) [[unlikely]] {
                return nullptr;
            }
            place += element.size;
        }
        return at != nullptr ? leave(at, ']', depth) : nullptr;
    }

    HWY_INLINE const char* read_list(const Node& node, const char* at, void* object,
                                     std::uint32_t depth) noexcept {
        at = enter(at, '[', depth);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        if (*at != ']') {
            return read_elements(node, at, object, depth);
        }
        node.type->as.list.truncate(object, 0);
        return leave(at, ']', depth);
    }

    /// Common kinds of element get a loop of their own, which need not ask the kind again.
    HWY_INLINE const char* read_elements(const Node& node, const char* at, void* object,
                                         std::uint32_t depth) noexcept {
        switch (node.inner->op) {
        case Op::integer:
            return read_each<Op::integer>(node, at, object, depth);
        case Op::real64:
            return read_each<Op::real64>(node, at, object, depth);
        case Op::text:
            return read_each<Op::text>(node, at, object, depth);
        case Op::fixed_list:
            return read_each<Op::fixed_list>(node, at, object, depth);
        case Op::record:
            return read_each<Op::record>(node, at, object, depth);
        default:
            return read_each<Op::handed_back>(node, at, object, depth);
        }
    }

    /// Op::handed_back stands for any kind.
    template <Op Kind>
    HWY_INLINE const char* read_element(const Node& node, const char* at, void* object,
                                        std::uint32_t depth) noexcept {
        if constexpr (Kind == Op::fixed_list) {
            return read_fixed_list(node, at, object, depth);
        } else if constexpr (Kind == Op::handed_back) {
            return read_any(node, at, object, depth);
        } else {
            return read(Kind, node, at, object, depth);
        }
    }

    template <Op Kind>
    HWY_NOINLINE const char* read_each(const Node& node, const char* at, void* object,
                                       std::uint32_t depth) noexcept {
        const Node& element = *node.inner;
        staging::ListFiller filler(workspace().arena, *node.type, object);
        do {
            void* place = filler.next();
            at = place != nullptr ? read_element<Kind>(element, at, place, depth + 1) : nullptr;
            if (at == nullptr) [[unlikely]] {
                return nullptr;
            }
        } while (pass_comma(at, depth));
        return filler.finish() ? leave(at, ']', depth) : nullptr;
    }

    HWY_INLINE const char* read_entry(const Node& map, std::string_view key, const char* at,
                                      void* object, std::uint32_t depth) noexcept {
        void* value = direct::insert(map, object, key, reading_);
        return value != nullptr ? read_any(*map.inner, at, value, depth) : nullptr;
    }

    HWY_NOINLINE const char* read_map(const Node& node, const char* at, void* object,
                                      std::uint32_t depth) noexcept {
        node.type->as.map.clear(object);
        at = enter(at, '{', depth);
        if (at != nullptr && *at != '}') {
            do {
                std::string_view key;
                if ((at = read_string(at, key)) == nullptr || (at = pass_colon(at)) == nullptr) {
                    return nullptr;
                }
                at = read_entry(node, key, at, object, depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        return at != nullptr ? leave(at, '}', depth) : nullptr;
    }

    /// Whether the field's quoted name and a colon stand at `at`.
    HWY_INLINE bool is_key_of(const Field& field, const char* at) const noexcept {
        const char* const text = source().window(at);
        std::uint64_t equal = 0;
        for (std::size_t i = 0; i < Field::prefix_capacity; i += Block::size) {
            equal |= std::uint64_t{Block::load(text + i).equal_to(Block::load(&field.prefix[i]))}
                     << i;
        }
        return lowest_bit(~equal) > field.prefix_size - 1U;
    }

    HWY_INLINE const Field* guess_field(const Node& node, const char* at) const noexcept {
        return &node.fields[node.guesses[direct::guess_slot(source().window(at))]];
    }

    template <bool MayKeep>
    HWY_INLINE const char* read_unknown(const Node& node, std::string_view key, const char* at,
                                        void* record, std::uint32_t depth) noexcept {
        if (MayKeep && node.inner != nullptr) {
            return read_entry(*node.inner, key, at, direct::unknown_keys_of(node, record), depth);
        }
        return direct::allows_unknown_keys(node, reading_) ? skip_value(at, depth) : nullptr;
    }

    /// Keys mostly come in the order of the fields, so the next field's name is tried first. That
    /// takes one comparison, and where the value starts is known before it is through. Next comes
    /// a guess from the first bytes, and only then is the key scanned and looked up.
    template <Op Kind>
    HWY_NOINLINE const char* read_record(const Node& node, const char* at, void* object,
                                         std::uint32_t depth) noexcept {
        at = enter(at, '{', depth);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        constexpr bool is_special = Kind == Op::special_record;
        std::conditional_t<is_special, direct::WidePresence, direct::NarrowPresence> presence;
        if (is_special && node.inner != nullptr) {
            node.inner->type->as.map.clear(direct::unknown_keys_of(node, object));
        }
        const Field* expected = node.fields.data();
        for (bool more = *at != '}'; more; more = pass_comma(at, depth)) {
            const Field* field = expected;
            if (is_key_of(*field, at) || is_key_of(*(field = guess_field(node, at)), at))
                [[likely]] {
                at = skip_space(at + field->prefix_size);
            } else {
                direct::Key key;
                if ((at = read_key(at, key)) == nullptr) [[unlikely]] {
                    return nullptr;
                }
                field = node.keys.find(key);
                if (field == nullptr) {
                    at = read_unknown<is_special>(node, key.text, at, object, depth + 1);
                    if (at == nullptr) [[unlikely]] {
                        return nullptr;
                    }
                    continue;
                }
            }
            if constexpr (is_special) {
                if (field->read_op == Op::sibling_content && !presence.has(field->index) &&
                    !presence.has(field->partner) &&
                    !select_ahead(node, *field, at, object, depth)) {
                    return nullptr;
                }
            }
            if (!presence.mark(*field, reading_)) [[unlikely]] {
                return nullptr;
            }
            at = read(field->read_op, *field->node, at, field->in(object), depth + 1);
            if (at == nullptr) [[unlikely]] {
                return nullptr;
            }
            // After a step back the order is taken as lost, for a guess that is right only now and
            // then costs more than none.
            expected = field >= expected ? field + 1 : &node.fields.back();
        }
        return presence.restore_missing(node, object) ? leave(at, '}', depth) : nullptr;
    }

    HWY_NOINLINE const char* read_positional(const Node& node, const char* at, void* object,
                                             std::uint32_t depth) noexcept {
        at = enter(at, '[', depth);
        std::size_t count = 0;
        if (at != nullptr && *at != ']') {
            do {
                if (count == node.field_count) {
                    return nullptr;
                }
                const Field& field = node.fields[count++];
                at = field.read_op == Op::skip
                         ? skip_any(at, depth + 1)
                         : read_any(*field.node, at, field.in(object), depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        return at != nullptr && direct::restore_from(count, node, object) ? leave(at, ']', depth)
                                                                          : nullptr;
    }

    /// For a content that comes before its tag.
    HWY_NOINLINE bool select_ahead(const Node& record, const Field& content, const char* at,
                                   void* object, std::uint32_t depth) noexcept {
        direct::Key tag;
        return (at = skip_any(at, depth + 1)) != nullptr && pass_comma(at, depth) &&
               find_tag(record.names[content.partner], at, depth, tag) &&
               direct::select_by_sibling(*content.node, content.in(object), tag);
    }

    HWY_INLINE const char* read_sibling_tag(const Node& node, const char* at,
                                            void* object) noexcept {
        std::string_view tag;
        at = read_string(at, tag);
        return at != nullptr && direct::select_by_sibling(node, object, direct::Key::of_padded(tag))
                   ? at
                   : nullptr;
    }

    /// Looks ahead for the tag, and then reads the object from its start.
    HWY_INLINE const char* read_choice(const Node& node, const char* at, void* object,
                                       std::uint32_t depth) noexcept {
        direct::Key tag;
        const direct::Alternative* alternative =
            find_tag(node.tag_key, enter(at, '{', depth), depth, tag) ? node.tags.find(tag)
                                                                      : nullptr;
        if (alternative == nullptr || alternative->node == nullptr) {
            return hand_back(node, at, object, depth);
        }
        void* record = node.type->as.choice.select(object, alternative->index);
        return record != nullptr ? read_any(*alternative->node, at, record, depth) : nullptr;
    }

    HWY_NOINLINE const char* read_proxy(const Node& node, const char* at, void* object,
                                        std::uint32_t depth) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const staging::Temporary stand_in(workspace().arena, *proxy.stand_in);
        if (stand_in.get() == nullptr || proxy.load == nullptr) {
            return nullptr;
        }
        at = read_any(*node.inner, at, stand_in.get(), depth);
        return at != nullptr && proxy.load(object, stand_in.get()) ? at : nullptr;
    }

    HWY_NOINLINE const char* hand_back(const Node& node, const char* at, void* object,
                                       std::uint32_t depth) noexcept {
        const char* end = skip_any(at, depth);
        return end != nullptr && reading_.read_value(&reading_, node.type, object, at,
                                                     static_cast<std::size_t>(end - at), depth)
                   ? end
                   : nullptr;
    }

    const jsonplug_direct_reading& reading_;
};
