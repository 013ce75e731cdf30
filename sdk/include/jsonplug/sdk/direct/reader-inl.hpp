// The plan reader. Most plugins include reader.hpp. This file has no guard, for code that is
// compiled once for each instruction set: include reader_support.hpp first, and this in each
// namespace, where `direct` must name jsonplug::sdk::direct.
#include <jsonplug/sdk/direct/scalar_reading-inl.hpp>
#include <jsonplug/sdk/direct/selection-inl.hpp>

/// Reads a document into an object in one pass, led by the object's plan. It gives up on anything
/// wrong or unusual, and then core reads again and words the error.
template <direct::TokenSource Source> class PlanReader {
    using Node = direct::Node;
    using Op = direct::Op;

public:
    using At = typename Source::At;

    /// The arguments are the source's.
    template <class... Arguments>
    [[gnu::always_inline]] PlanReader(jsonplug::staging::Arena& arena,
                                      const jsonplug_direct_reading& reading,
                                      Arguments&&... arguments) noexcept
        : source_(std::forward<Arguments>(arguments)...), arena_(arena), reading_(reading) {}

    /// Whether `prepare` should answer this plan, or leave its type to events.
    static bool takes(const direct::Plan& plan) noexcept {
        const auto lacks = [](Op op) {
            return op == Op::handed_back || (op == Op::raw && !reads_raw) ||
                   ((op == Op::document || op == Op::dynamic) && !reads_dynamic);
        };
        return plan.suits(lacks, hands_back);
    }

    [[gnu::always_inline]] Source& source() noexcept { return source_; }

    /// Answers the position after the document's value, or null.
    [[gnu::always_inline]] At read_root(const Node& root, At at, void* object) noexcept {
        // Most documents are a record, and for a short one a call less counts.
        return root.op == Op::record ? read_plain_record(root, at, object, 0)
                                     : read_any(root, at, object, 0);
    }

private:
    // Each function answers the position after its value, or null to stop.
    using Depth = std::uint32_t;
    using Field = direct::Field;
    using Scope = typename Source::Scope;
    using Step = At (PlanReader::*)(const Node&, At, void*, Depth) noexcept;
    static constexpr direct::Container array = direct::Container::array;
    static constexpr direct::Container object_kind = direct::Container::object;

    static constexpr bool hands_back = requires { &Source::bytes_between; };
    static constexpr bool reads_raw = requires { &Source::read_raw; };
    static constexpr bool reads_dynamic = requires { &Source::read_dynamic; };

    /// Common values are read in the loop of their container, without a call.
    [[gnu::always_inline]] At read(Op op, const Node& node, At at, void* object,
                                   Depth depth) noexcept {
        switch (op) {
        case Op::boolean:
            return source_.read_boolean(at, *static_cast<bool*>(object));
        case Op::integer:
            return read_integer(node, at, object, depth);
        case Op::real64:
            return read_real<double>(node, at, object, depth);
        case Op::text:
            return read_text(node, at, object, depth);
        case Op::nullable:
            return read_nullable(node, at, object, depth);
        case Op::list:
            return read_list(node, at, object, depth);
        case Op::record:
            return read_plain_record(node, at, object, depth);
        default:
            return read_rare(op, node, at, object, depth);
        }
    }

    [[gnu::noinline]] At read_any(const Node& node, At at, void* object, Depth depth) noexcept {
        return read(node.op, node, at, object, depth);
    }

    /// Every case is a jump to another function, so that this one needs no frame.
    [[gnu::noinline]] At read_rare(Op op, const Node& node, At at, void* object,
                                   Depth depth) noexcept {
        switch (op) {
        case Op::real32:
            return apart<&PlanReader::read_real<float>>(node, at, object, depth);
        case Op::fixed_list:
            return apart<&PlanReader::read_fixed_list>(node, at, object, depth);
        case Op::bounded_list:
            return read_bounded_list(node, at, object, depth);
        case Op::map:
            return read_map<false>(node, at, object, depth);
        case Op::bounded_map:
            return read_map<true>(node, at, object, depth);
        case Op::wide_record:
        case Op::special_record:
            return read_record<true>(node, at, object, depth);
        case Op::positional:
            return read_positional(node, at, object, depth);
        case Op::choice:
            return read_by_inner_tag(node, at, object, depth);
        case Op::choice_by_key:
            return read_by_key(node, at, object, depth);
        case Op::choice_by_token:
        case Op::choice_by_shape:
            return read_untagged(node, at, object, depth);
        case Op::proxy:
            return read_proxy(node, at, object, depth);
        case Op::checked:
            return read_checked(node, at, object, depth);
        case Op::bounded_number:
            return read_bounded_number(node, at, object, depth);
        case Op::tag:
        case Op::skip:
            return skip(at, depth);
        default:
            return read_special(node, at, object, depth);
        }
    }

    template <Step Read>
    [[gnu::noinline]] At apart(const Node& node, At at, void* object, Depth depth) noexcept {
        return (this->*Read)(node, at, object, depth);
    }

    [[gnu::noinline]] At read_special(const Node& node, At at, void* object, Depth depth) noexcept {
        switch (node.op) {
        case Op::null:
            return source_.is_null(at) ? source_.read_null(at) : nullptr;
        case Op::constant:
            return scalar_reading::read_constant(source_, node, at);
        case Op::bounded_text:
            return scalar_reading::read_bounded_text(source_, node, at, object);
        case Op::quoted:
            return source_.peek(at) == direct::Token::string
                       ? scalar_reading::read_quoted(source_, *node.inner, at, object)
                       : read_any(*node.inner, at, object, depth);
        case Op::null_as_absent:
            if (!source_.is_null(at)) {
                return read_any(*node.inner, at, object, depth);
            }
            return jsonplug::detail::restore_absent(*node.field, object) ? source_.read_null(at)
                                                                         : nullptr;
        case Op::sibling_tag: {
            selection::Tag tag;
            at = selection::read_tag(source_, node, at, tag);
            return at != nullptr && direct::select_by_sibling(node, object, tag.key) ? at : nullptr;
        }
        case Op::sibling_content: {
            const auto [content, place] = direct::content_of(node, object);
            return content != nullptr ? read_any(*content, at, place, depth) : nullptr;
        }
        default:
            return read_if_offered(node, at, object, depth);
        }
    }

    /// The values that a source need not know.
    At read_if_offered(const Node& node, At at, void* object, Depth depth) noexcept {
        if constexpr (reads_raw) {
            if (std::string_view json; node.op == Op::raw) {
                at = source_.read_raw(at, json, depth);
                return at != nullptr && node.type->as.text.assign(object, json.data(), json.size())
                           ? at
                           : nullptr;
            }
        }
        if constexpr (reads_dynamic) {
            if (node.op == Op::document || node.op == Op::dynamic) {
                return source_.read_dynamic(at, node, object, depth);
            }
        }
        if constexpr (requires { &Source::read_form; }) {
            if (node.op == Op::formed) {
                return source_.peek(at) == direct::Token::other
                           ? source_.read_form(at, *node.type, object)
                           : read_text(node, at, object, depth);
            }
        }
        return hand_back(node, at, object, depth);
    }

    [[gnu::noinline]] At hand_back(const Node& node, At at, void* object, Depth depth) noexcept {
        if constexpr (hands_back) {
            if (const At end = skip(at, depth); end != nullptr) {
                const std::string_view bytes = source_.bytes_between(at, end);
                if (reading_.read_value(&reading_, node.type, object, bytes.data(), bytes.size(),
                                        depth)) {
                    return end;
                }
            }
        }
        return nullptr;
    }

    [[gnu::noinline]] At skip(At at, Depth depth) noexcept { return source_.skip(at, depth); }

    // Scalars, and what stands around one value.

    [[gnu::always_inline]] At read_integer(const Node& node, At at, void* object, Depth) noexcept {
        return scalar_reading::read_integer(source_, node, at, object);
    }

    template <class Real>
    [[gnu::always_inline]] At read_real(const Node&, At at, void* object, Depth) noexcept {
        return source_.read_real(at, *static_cast<Real*>(object));
    }

    [[gnu::always_inline]] At read_text(const Node& node, At at, void* object, Depth) noexcept {
        return scalar_reading::read_text(source_, node, at, object);
    }

    [[gnu::noinline]] At read_bounded_number(const Node& node, At at, void* object,
                                             Depth depth) noexcept {
        at = node.inner->op == Op::integer ? read_integer(*node.inner, at, object, depth)
                                           : read_any(*node.inner, at, object, depth);
        return at != nullptr && jsonplug::detail::is_within_bounds(*node.type, object) ? at
                                                                                       : nullptr;
    }

    [[gnu::always_inline]] At read_nullable(const Node& node, At at, void* object,
                                            Depth depth) noexcept {
        const jsonplug_nullable_type& nullable = node.type->as.nullable;
        if (source_.is_null(at)) {
            nullable.reset(object);
            return source_.read_null(at);
        }
        void* target = nullable.engage(object);
        return target != nullptr ? read_any(*node.inner, at, target, depth) : nullptr;
    }

    [[gnu::noinline]] At read_proxy(const Node& node, At at, void* object, Depth depth) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const jsonplug::staging::Temporary stand_in(arena_, *proxy.stand_in);
        if (stand_in.get() == nullptr || proxy.load == nullptr) {
            return nullptr;
        }
        at = read_mostly_record(*node.inner, at, stand_in.get(), depth);
        return at != nullptr && proxy.load(object, stand_in.get()) ? at : nullptr;
    }

    [[gnu::noinline]] At read_checked(const Node& node, At at, void* object, Depth depth) noexcept {
        at = read_mostly_record(*node.inner, at, object, depth);
        return at != nullptr && node.type->check(object) ? at : nullptr;
    }

    [[gnu::always_inline]] At read_mostly_record(const Node& node, At at, void* object,
                                                 Depth depth) noexcept {
        return node.op == Op::record ? read_plain_record(node, at, object, depth)
                                     : read_any(node, at, object, depth);
    }

    // Arrays.

    [[gnu::always_inline]] At read_fixed_list(const Node& node, At at, void* object,
                                              Depth depth) noexcept {
        const Node& element = *node.inner;
        std::size_t left = node.type->as.list.length;
        Scope scope{};
        at = source_.open(at, array, scope, depth);
        if (at == nullptr || (left != 0 && source_.is_empty(at, array, scope))) [[unlikely]] {
            return nullptr;
        }
        for (char* place = static_cast<char*>(object); left != 0; place += element.size) {
            at = element.op == Op::real64 ? read_real<double>(element, at, place, depth + 1)
                                          : read_any(element, at, place, depth + 1);
            if (at == nullptr || source_.has_next(at, array, scope, depth) != (--left != 0))
                [[unlikely]] {
                return nullptr;
            }
        }
        const bool has_more = node.type->as.list.length == 0 && !source_.is_empty(at, array, scope);
        return has_more ? nullptr : source_.close(at, array, scope, depth);
    }

    [[gnu::always_inline]] At read_list(const Node& node, At at, void* object,
                                        Depth depth) noexcept {
        Scope scope{};
        at = source_.open(at, array, scope, depth);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        if (source_.is_empty(at, array, scope)) {
            node.type->as.list.truncate(object, 0);
            return source_.close(at, array, scope, depth);
        }
        // Common kinds of element get a loop of their own, which need not ask the kind again.
        switch (node.inner->op) {
        case Op::integer:
            return read_each<&PlanReader::read_integer>(node, at, object, depth, scope);
        case Op::real32:
            return read_each<&PlanReader::read_real<float>>(node, at, object, depth, scope);
        case Op::real64:
            return read_each<&PlanReader::read_real<double>>(node, at, object, depth, scope);
        case Op::text:
            return read_each<&PlanReader::read_text>(node, at, object, depth, scope);
        case Op::fixed_list:
            return read_each<&PlanReader::read_fixed_list>(node, at, object, depth, scope);
        case Op::record:
            return read_each<&PlanReader::read_plain_record>(node, at, object, depth, scope);
        default:
            return read_each<&PlanReader::read_any>(node, at, object, depth, scope);
        }
    }

    [[gnu::noinline]] At read_bounded_list(const Node& node, At at, void* object,
                                           Depth depth) noexcept {
        Scope scope{};
        at = source_.open(at, array, scope, depth);
        if (at == nullptr) {
            return nullptr;
        }
        if (!source_.is_empty(at, array, scope)) {
            return read_each<&PlanReader::read_any, true>(node, at, object, depth, scope);
        }
        node.type->as.list.truncate(object, 0);
        return jsonplug::detail::allows_size(*node.type, 0) ? source_.close(at, array, scope, depth)
                                                            : nullptr;
    }

    /// For an open array that is not empty.
    template <Step ReadElement, bool IsBounded = false>
    [[gnu::noinline]] At read_each(const Node& node, At at, void* object, Depth depth,
                                   Scope scope) noexcept {
        const Node& element = *node.inner;
        jsonplug::staging::ListFiller filler(arena_, *node.type, object);
        std::size_t count = 0;
        do {
            if (IsBounded && jsonplug::detail::exceeds_size(*node.type, ++count)) {
                return nullptr;
            }
            void* place = filler.next();
            at = place != nullptr ? (this->*ReadElement)(element, at, place, depth + 1) : nullptr;
            if (at == nullptr) [[unlikely]] {
                return nullptr;
            }
        } while (source_.has_next(at, array, scope, depth));
        return (!IsBounded || jsonplug::detail::allows_size(*node.type, count)) && filler.finish()
                   ? source_.close(at, array, scope, depth)
                   : nullptr;
    }

    [[gnu::noinline]] At read_positional(const Node& node, At at, void* object,
                                         Depth depth) noexcept {
        Scope scope{};
        at = source_.open(at, array, scope, depth);
        std::size_t count = 0;
        for (bool more = at != nullptr && !source_.is_empty(at, array, scope); more;
             more = at != nullptr && source_.has_next(at, array, scope, depth)) {
            if (count == node.field_count) {
                return nullptr;
            }
            const Field& field = node.fields[count++];
            at = field.read_op == Op::skip ? skip(at, depth + 1)
                                           : read_any(*field.node, at, field.in(object), depth + 1);
        }
        at = at != nullptr ? source_.close(at, array, scope, depth) : nullptr;
        return at != nullptr && direct::restore_from(count, node, object) ? at : nullptr;
    }

    // Objects.

    template <bool IsBounded>
    [[gnu::noinline]] At read_map(const Node& node, At at, void* object, Depth depth) noexcept {
        // Whether a repeated key counts towards a bound is left to core.
        const bool may_repeat = !IsBounded && direct::allows_repeated_keys(reading_);
        const jsonplug_map_type& map = node.type->as.map;
        map.clear(object);
        Scope scope{};
        at = source_.open(at, object_kind, scope, depth);
        std::size_t count = 0;
        for (bool more = at != nullptr && !source_.is_empty(at, object_kind, scope); more;
             more = at != nullptr && source_.has_next(at, object_kind, scope, depth)) {
            std::string_view key;
            at = source_.read_key(at, key);
            if (at == nullptr ||
                (IsBounded && jsonplug::detail::exceeds_size(*node.type, ++count))) {
                return nullptr;
            }
            bool repeated = false;
            void* value = map.insert(object, key.data(), key.size(), &repeated);
            at = value != nullptr && (!repeated || may_repeat)
                     ? read_any(*node.inner, at, value, depth + 1)
                     : nullptr;
        }
        return at != nullptr && (!IsBounded || jsonplug::detail::allows_size(*node.type, count))
                   ? source_.close(at, object_kind, scope, depth)
                   : nullptr;
    }

    template <bool MayKeep>
    [[gnu::always_inline]] At read_unknown(const Node& node, std::string_view key, At at,
                                           void* record, Depth depth) noexcept {
        if (MayKeep && node.inner != nullptr) {
            void* value =
                direct::insert(*node.inner, direct::unknown_keys_of(node, record), key, reading_);
            return value != nullptr ? read_any(*node.inner->inner, at, value, depth) : nullptr;
        }
        return direct::allows_unknown_keys(node, reading_) ? source_.skip(at, depth) : nullptr;
    }

    [[gnu::always_inline]] At read_plain_record(const Node& node, At at, void* object,
                                                Depth depth) noexcept {
        return read_record<false>(node, at, object, depth);
    }

    /// A special record may be wide, have sibling tags and keep unknown keys.
    template <bool IsSpecial>
    [[gnu::noinline]] At read_record(const Node& node, At at, void* object, Depth depth) noexcept {
        Scope scope{};
        at = source_.open(at, object_kind, scope, depth);
        if (at == nullptr) [[unlikely]] {
            return nullptr;
        }
        std::conditional_t<IsSpecial, direct::WidePresence, direct::NarrowPresence> presence;
        if (IsSpecial && node.inner != nullptr) {
            node.inner->type->as.map.clear(direct::unknown_keys_of(node, object));
        }
        // Keys mostly come in the order of the fields, so the next field's name is tried first.
        const Field* expected = node.fields.data();
        for (bool more = !source_.is_empty(at, object_kind, scope); more;
             more = source_.has_next(at, object_kind, scope, depth)) {
            const Field* field = expected;
            if (!source_.match_key(at, node, field)) [[unlikely]] {
                std::string_view key;
                at = source_.read_key(at, key);
                if (at == nullptr) [[unlikely]] {
                    return nullptr;
                }
                field = direct::find_field(node, scalar_reading::key_of<Source>(key));
                if (field == nullptr) {
                    at = read_unknown<IsSpecial>(node, key, at, object, depth + 1);
                    if (at == nullptr) [[unlikely]] {
                        return nullptr;
                    }
                    continue;
                }
            }
            if (IsSpecial && field->read_op == Op::sibling_content && !presence.has(field->index) &&
                !presence.has(field->partner) &&
                !select_ahead(node, *field, at, object, depth, scope)) {
                return nullptr;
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
        return presence.restore_missing(node, object) ? source_.close(at, object_kind, scope, depth)
                                                      : nullptr;
    }

    // Choices.

    bool select_ahead(const Node& record, const Field& content, At at, void* object, Depth depth,
                      Scope scope) noexcept {
        selection::Tag tag;
        return selection::find_sibling_tag(source_, record, content, at, scope, depth, tag) &&
               direct::select_by_sibling(*content.node, content.in(object), tag.key);
    }

    [[gnu::always_inline]] At read_alternative(const Node& choice,
                                               const direct::Alternative& alternative, At at,
                                               void* object, Depth depth) noexcept {
        void* held = choice.type->as.choice.select(object, alternative.index);
        return held != nullptr ? read_mostly_record(*alternative.node, at, held, depth) : nullptr;
    }

    /// Looks ahead for the tag, and then reads the object from its start.
    [[gnu::noinline]] At read_by_inner_tag(const Node& node, At at, void* object,
                                           Depth depth) noexcept {
        const direct::Alternative* alternative = selection::by_inner_tag(source_, node, at, depth);
        return alternative != nullptr && alternative->node != nullptr
                   ? read_alternative(node, *alternative, at, object, depth)
                   : hand_back(node, at, object, depth);
    }

    [[gnu::noinline]] At read_by_key(const Node& node, const At start, void* object,
                                     Depth depth) noexcept {
        if (node.if_null != nullptr && source_.is_null(start)) {
            return read_alternative(node, *node.if_null, start, object, depth);
        }
        Scope scope{};
        std::string_view tag;
        At at = source_.open(start, object_kind, scope, depth);
        at = at != nullptr && !source_.is_empty(at, object_kind, scope) ? source_.read_key(at, tag)
                                                                        : nullptr;
        const direct::Alternative* alternative =
            at != nullptr ? node.tags.find(scalar_reading::key_of<Source>(tag)) : nullptr;
        if (alternative == nullptr) {
            return hand_back(node, start, object, depth);
        }
        at = read_alternative(node, *alternative, at, object, depth + 1);
        return at != nullptr && !source_.has_next(at, object_kind, scope, depth)
                   ? source_.close(at, object_kind, scope, depth)
                   : nullptr;
    }

    [[gnu::noinline]] At read_untagged(const Node& node, At at, void* object,
                                       Depth depth) noexcept {
        const direct::Alternative* alternative = nullptr;
        if (node.op == Op::choice_by_token) {
            alternative = selection::by_token(source_, node, at);
        } else {
            const direct::Candidates left =
                selection::candidates_by_shape(source_, node, at, depth);
            if (selection::has_several(left)) {
                return hand_back(node, at, object, depth);
            }
            alternative = selection::first_of(node, left);
        }
        return alternative != nullptr ? read_alternative(node, *alternative, at, object, depth)
                                      : nullptr;
    }

    Source source_;
    jsonplug::staging::Arena& arena_;
    const jsonplug_direct_reading& reading_;
};
