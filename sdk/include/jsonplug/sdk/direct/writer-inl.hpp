// The plan writer. Most plugins include writer.hpp. This file has no guard, for code that is
// compiled once for each instruction set: include writer_support.hpp first, and this in each
// namespace, where `direct` must name jsonplug::sdk::direct.

/// Writes an object in one pass, led by its plan. It gives up on anything wrong, and then core
/// writes again and words the error.
template <direct::TokenSink Sink> class PlanWriter {
    using Node = direct::Node;
    using Op = direct::Op;

public:
    using Out = typename Sink::Out;

    /// `scratch` takes the texts that must be formatted. The arguments are the sink's.
    template <class... Arguments>
    [[gnu::always_inline]] PlanWriter(jsonplug::staging::Arena& arena,
                                      jsonplug::sdk::Buffer& scratch, std::uint32_t max_depth,
                                      Arguments&&... arguments) noexcept
        : sink_(std::forward<Arguments>(arguments)...), arena_(arena), scratch_(scratch),
          max_depth_(max_depth) {}

    /// Whether `prepare` should answer this plan, or leave its type to events.
    static bool takes(const direct::Plan& plan) noexcept {
        const auto lacks = [](Op op) {
            return op == Op::handed_back || (op == Op::raw && !writes_raw) ||
                   ((op == Op::document || op == Op::dynamic) && !writes_dynamic);
        };
        return plan.suits(lacks, hands_back);
    }

    [[gnu::always_inline]] Sink& sink() noexcept { return sink_; }

    /// Answers the position after the document, or null.
    [[gnu::always_inline]] Out write_root(const Node& root, Out out, const void* object) noexcept {
        return write_mostly_record(root, out, object, 0);
    }

private:
    // Each function answers the position after its value, or null to stop.
    using Container = direct::Container;
    using Depth = std::uint32_t;
    using Field = direct::Field;
    using Scope = typename Sink::Scope;
    using Step = Out (PlanWriter::*)(const Node&, Out, const void*, Depth) noexcept;

    static constexpr bool hands_back = requires { &Sink::hand_back; };
    static constexpr bool writes_raw = requires { &Sink::raw; };
    static constexpr bool writes_dynamic = requires { &Sink::dynamic; };
    static constexpr bool has_double_runs = requires { typename Sink::DoubleRun; };

    /// Common values are written in the loop of their container, without a call.
    [[gnu::always_inline]] Out write(Op op, const Node& node, Out out, const void* object,
                                     Depth depth) noexcept {
        // The commonest kinds go first, as a branch costs less than a jump through a table.
        if (op == Op::integer) {
            return write_integer(node, out, object, depth);
        }
        if (op == Op::text) {
            return write_text(node, out, object, depth);
        }
        if (op == Op::list) {
            return write_list(node, out, object, depth);
        }
        switch (op) {
        case Op::boolean:
            return sink_.boolean(out, *static_cast<const bool*>(object));
        case Op::real64:
            return write_real<double>(node, out, object, depth);
        case Op::record:
            return write_record(node, out, object, depth);
        default:
            return write_rare(node, out, object, depth);
        }
    }

    [[gnu::noinline]] Out write_any(const Node& node, Out out, const void* object,
                                    Depth depth) noexcept {
        return write(node.op, node, out, object, depth);
    }

    [[gnu::always_inline]] Out write_mostly_record(const Node& node, Out out, const void* object,
                                                   Depth depth) noexcept {
        return node.op == Op::record ? write_record(node, out, object, depth)
                                     : write_any(node, out, object, depth);
    }

    [[gnu::noinline]] Out write_rare(const Node& node, Out out, const void* object,
                                     Depth depth) noexcept {
        switch (node.op) {
        case Op::real32:
            return write_real<float>(node, out, object, depth);
        case Op::nullable: {
            const void* target = node.type->as.nullable.get(object);
            return target != nullptr ? write_any(*node.inner, out, target, depth) : sink_.null(out);
        }
        case Op::fixed_list:
            return write_elements(*node.inner, out,
                                  {const_cast<void*>(object), node.type->as.list.length}, depth);
        case Op::map:
            return write_map(node, out, object, depth);
        case Op::wide_record:
        case Op::special_record:
            return node.inner != nullptr ? write_keeping_record(node, out, object, depth)
                                         : write_record(node, out, object, depth);
        case Op::positional:
            return write_positional(node, out, object, depth);
        case Op::choice:
        case Op::choice_by_key:
        case Op::choice_by_token:
        case Op::choice_by_shape:
            return write_choice(node, out, object, depth);
        case Op::proxy:
            return write_proxy(node, out, object, depth);
        case Op::checked:
        case Op::null_as_absent:
            return write_mostly_record(*node.inner, out, object, depth);
        case Op::bounded_number:
            return jsonplug::detail::is_within_bounds(*node.type, object)
                       ? write_any(*node.inner, out, object, depth)
                       : nullptr;
        case Op::tag:
        case Op::constant:
            return write_literal(out, node.value);
        default:
            return write_special(node, out, object, depth);
        }
    }

    [[gnu::noinline]] Out write_special(const Node& node, Out out, const void* object,
                                        Depth depth) noexcept {
        switch (node.op) {
        case Op::null:
            return sink_.null(out);
        case Op::quoted:
            return write_quoted(*node.inner, out, object);
        case Op::bounded_text: {
            const std::string_view text = text_of(node, object);
            return text.data() != nullptr && jsonplug::detail::allows_text_size(*node.type, text)
                       ? write_string(out, text)
                       : nullptr;
        }
        case Op::bounded_list:
        case Op::bounded_map:
            if (!jsonplug::detail::allows_size(*node.type,
                                               direct::count_items(*node.type, object))) {
                return nullptr;
            }
            return node.op == Op::bounded_list ? write_list(node, out, object, depth)
                                               : write_map(node, out, object, depth);
        case Op::sibling_tag:
            return write_sibling_tag(node, out, object);
        case Op::sibling_content: {
            const auto [content, place] = direct::content_of(node, object);
            return content != nullptr ? write_any(*content, out, place, depth) : nullptr;
        }
        default:
            return write_if_offered(node, out, object, depth);
        }
    }

    /// The values that a sink need not know.
    Out write_if_offered(const Node& node, Out out, const void* object, Depth depth) noexcept {
        if constexpr (writes_raw) {
            if (node.op == Op::raw) {
                const std::string_view json = text_of(node, object);
                return json.data() != nullptr ? sink_.raw(out, json, depth) : nullptr;
            }
        }
        if constexpr (writes_dynamic) {
            if (node.op == Op::document || node.op == Op::dynamic) {
                return sink_.dynamic(out, node, object, depth);
            }
        }
        if constexpr (requires { &Sink::form; }) {
            if (node.op == Op::formed) {
                return sink_.form(out, *node.type, object);
            }
        }
        return hand_back(node, out, object, depth);
    }

    Out hand_back(const Node& node, Out out, const void* object, Depth depth) noexcept {
        if constexpr (hands_back) {
            return sink_.hand_back(out, *node.type, object, depth);
        } else {
            return nullptr;
        }
    }

    // Scalars, and what stands around one value.

    [[gnu::always_inline]] Out write_integer(const Node& node, Out out, const void* object,
                                             Depth) noexcept {
        if constexpr (requires { &Sink::typed_integer; }) {
            return sink_.typed_integer(out, direct::load_integer(node, object), node);
        } else {
            return sink_.integer(out, direct::load_integer(node, object));
        }
    }

    template <class Real>
    [[gnu::always_inline]] Out write_real(const Node&, Out out, const void* object,
                                          Depth) noexcept {
        return sink_.real(out, direct::load<Real>(object));
    }

    [[gnu::always_inline]] Out write_text(const Node& node, Out out, const void* object,
                                          Depth) noexcept {
        const auto view = node.type->as.text.view;
        if (view == nullptr) [[unlikely]] {
            return write_formatted(node, out, object);
        }
        const jsonplug_chars text = view(object);
        return text.data != nullptr ? sink_.string(out, {text.data, text.size}) : nullptr;
    }

    [[gnu::noinline]] Out write_formatted(const Node& node, Out out, const void* object) noexcept {
        const std::string_view text = text_of(node, object);
        return text.data() != nullptr ? write_string(out, text) : nullptr;
    }

    /// It has null data for a value that has no text.
    std::string_view text_of(const Node& node, const void* object) noexcept {
        const jsonplug_text_type& type = node.type->as.text;
        if (type.view != nullptr) {
            const jsonplug_chars text = type.view(object);
            return {text.data, text.data != nullptr ? text.size : 0};
        }
        for (std::size_t size = 1; size != SIZE_MAX && scratch_.reserve(size);) {
            size = type.format(object, scratch_.data(), scratch_.capacity());
            if (size <= scratch_.capacity()) {
                return {scratch_.data(), size};
            }
        }
        return {};
    }

    [[gnu::noinline]] Out write_string(Out out, std::string_view text) noexcept {
        return sink_.string(out, text);
    }

    [[gnu::noinline]] Out write_literal(Out out, const direct::Literal& literal) noexcept {
        if (literal.token == direct::Token::string) {
            return sink_.string(out, literal.text);
        }
        return literal.token == direct::Token::number
                   ? sink_.integer(out, literal.integer)
                   : sink_.boolean(out, literal.integer.magnitude != 0);
    }

    Out write_quoted(const Node& number, Out out, const void* object) noexcept {
        namespace rules = jsonplug::detail;
        if (number.op == Op::bounded_number) {
            return rules::is_within_bounds(*number.type, object)
                       ? write_quoted(*number.inner, out, object)
                       : nullptr;
        }
        char text[rules::longest_number];
        if (number.op == Op::integer) {
            return write_string(
                out, {text, direct::format_integer(direct::load_integer(number, object), text)});
        }
        const bool is_float = number.op == Op::real32;
        const double exact = is_float ? direct::load<float>(object) : direct::load<double>(object);
        if (!std::isfinite(exact)) {
            return nullptr;
        }
        const double shown = is_float ? rules::widen(direct::load<float>(object)) : exact;
        return write_string(out, {text, rules::format_real(shown, text)});
    }

    [[gnu::noinline]] Out write_proxy(const Node& node, Out out, const void* object,
                                      Depth depth) noexcept {
        const jsonplug_proxy_type& proxy = node.type->as.proxy;
        const jsonplug::staging::Temporary stand_in(arena_, *proxy.stand_in);
        return stand_in.get() != nullptr && proxy.store(object, stand_in.get())
                   ? write_mostly_record(*node.inner, out, stand_in.get(), depth)
                   : nullptr;
    }

    // The steps of any container. Each lets a stop through.

    [[gnu::always_inline]] Out open(Out out, Container kind, Scope& scope, std::size_t count,
                                    Depth depth) noexcept {
        return depth < max_depth_ ? sink_.open(out, kind, scope, count, depth) : nullptr;
    }

    [[gnu::always_inline]] Out end_value(Out out, Scope& scope) noexcept {
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        return sink_.end_value(out, scope);
    }

    [[gnu::always_inline]] Out close(Out out, Container kind, Scope& scope) noexcept {
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        return sink_.close(out, kind, scope);
    }

    // Arrays.

    template <Step Write>
    [[gnu::always_inline]] Out write_element(const Node& node, Out out, const void* object,
                                             Depth depth, Scope& scope) noexcept {
        out = sink_.begin_element(out, scope);
        return out != nullptr ? end_value((this->*Write)(node, out, object, depth), scope)
                              : nullptr;
    }

    [[gnu::always_inline]] Out write_list(const Node& node, Out out, const void* object,
                                          Depth depth) noexcept {
        const jsonplug_list_type& list = node.type->as.list;
        if (list.view == nullptr) [[unlikely]] {
            return write_visited_list(node, out, object, depth);
        }
        const jsonplug_elements elements = list.view(object);
        if constexpr (requires { &Sink::empty_array; }) {
            if (elements.count == 0 && depth < max_depth_) {
                return sink_.empty_array(out);
            }
        }
        return write_elements(*node.inner, out, elements, depth);
    }

    /// Common kinds of element get a loop of their own, which need not ask the kind again.
    [[gnu::always_inline]] Out write_elements(const Node& element, Out out,
                                              jsonplug_elements elements, Depth depth) noexcept {
        switch (element.op) {
        case Op::integer:
            return write_each<&PlanWriter::write_integer>(element, out, elements, depth);
        case Op::real32:
            return write_each<&PlanWriter::write_real<float>>(element, out, elements, depth);
        case Op::real64:
            return write_doubles(element, out, elements, depth);
        case Op::text:
            return write_each<&PlanWriter::write_text>(element, out, elements, depth);
        case Op::fixed_list:
            return write_fixed_lists(element, out, elements, depth);
        case Op::record:
            return write_each<&PlanWriter::write_members<false>>(element, out, elements, depth);
        default:
            return write_each<&PlanWriter::write_any>(element, out, elements, depth);
        }
    }

    template <Step Write>
    [[gnu::noinline]] Out write_each(const Node& element, Out out, jsonplug_elements elements,
                                     Depth depth) noexcept {
        Scope scope{};
        out = open(out, Container::array, scope, elements.count, depth);
        const char* place = static_cast<const char*>(elements.data);
        for (std::size_t left = elements.count; left != 0 && out != nullptr; --left) {
            out = write_element<Write>(element, out, place, depth + 1, scope);
            place += element.size;
        }
        return close(out, Container::array, scope);
    }

    /// An array of the run's next `count` doubles.
    template <class Run>
    [[gnu::always_inline]] Out write_run(Run& run, Out out, std::size_t count,
                                         Depth depth) noexcept {
        Scope scope{};
        out = open(out, Container::array, scope, count, depth);
        for (std::size_t left = count; left != 0 && out != nullptr; --left) {
            out = sink_.begin_element(out, scope);
            out = out != nullptr ? end_value(run.write_next(out), scope) : nullptr;
        }
        return close(out, Container::array, scope);
    }

    [[gnu::noinline]] Out write_doubles(const Node& element, Out out, jsonplug_elements doubles,
                                        Depth depth) noexcept {
        if constexpr (has_double_runs) {
            typename Sink::DoubleRun run(doubles.data, doubles.count);
            return write_run(run, out, doubles.count, depth);
        } else {
            return write_each<&PlanWriter::write_real<double>>(element, out, doubles, depth);
        }
    }

    /// Fixed lists of doubles, side by side, are one run.
    [[gnu::noinline]] Out write_fixed_lists(const Node& point, Out out, jsonplug_elements points,
                                            Depth depth) noexcept {
        if constexpr (has_double_runs) {
            const std::size_t length = point.type->as.list.length;
            if (point.inner->op == Op::real64 && point.size == length * sizeof(double)) {
                typename Sink::DoubleRun run(points.data, points.count * length);
                Scope scope{};
                out = open(out, Container::array, scope, points.count, depth);
                for (std::size_t left = points.count; left != 0 && out != nullptr; --left) {
                    out = sink_.begin_element(out, scope);
                    out = out != nullptr ? end_value(write_run(run, out, length, depth + 1), scope)
                                         : nullptr;
                }
                return close(out, Container::array, scope);
            }
        }
        return write_each<&PlanWriter::write_any>(point, out, points, depth);
    }

    [[gnu::noinline]] Out write_positional(const Node& node, Out out, const void* object,
                                           Depth depth) noexcept {
        Scope scope{};
        out = open(out, Container::array, scope, node.field_count, depth);
        for (std::size_t index = 0; index < node.field_count && out != nullptr; ++index) {
            const Field& field = node.fields[index];
            out = write_element<&PlanWriter::write_any>(*field.node, out, field.in(object),
                                                        depth + 1, scope);
        }
        return close(out, Container::array, scope);
    }

    // Containers that only core's `visit` can go through.

    /// The state of such a loop.
    struct Visit {
        PlanWriter& writer;
        const Node& container;
        Out out;
        Depth depth;
        Scope& scope;
        /// The record whose unknown keys these are.
        const Node* record = nullptr;
    };

    static bool visit_element(void* context, const void* element) noexcept {
        auto& [writer, list, out, depth, scope, record] = *static_cast<Visit*>(context);
        out = writer.template write_element<&PlanWriter::write_any>(*list.inner, out, element,
                                                                    depth, scope);
        return out != nullptr;
    }

    static bool visit_entry(void* context, jsonplug_chars name, const void* value) noexcept {
        auto& [writer, map, out, depth, scope, record] = *static_cast<Visit*>(context);
        if (name.data == nullptr) {
            return false;
        }
        const std::string_view key(name.data, name.size);
        if (record != nullptr && direct::find_field(*record, direct::Key::of(key)) != nullptr) {
            return false;
        }
        out = writer.sink_.map_key(out, scope, *map.type->as.map.key, key);
        if (out != nullptr) {
            out = writer.end_value(writer.write_any(*map.inner, out, value, depth), scope);
        }
        return out != nullptr;
    }

    static std::size_t count_if_needed(const Node& node, const void* object) noexcept {
        return Sink::needs_counts ? direct::count_items(*node.type, object) : direct::unknown_count;
    }

    [[gnu::noinline]] Out write_visited_list(const Node& node, Out out, const void* object,
                                             Depth depth) noexcept {
        Scope scope{};
        out = open(out, Container::array, scope, count_if_needed(node, object), depth);
        Visit visit{*this, node, out, depth + 1, scope};
        return out != nullptr && node.type->as.list.visit(object, visit_element, &visit)
                   ? close(visit.out, Container::array, scope)
                   : nullptr;
    }

    [[gnu::noinline]] Out write_map(const Node& node, Out out, const void* object,
                                    Depth depth) noexcept {
        Scope scope{};
        out = open(out, Container::object, scope, count_if_needed(node, object), depth);
        Visit visit{*this, node, out, depth + 1, scope};
        return out != nullptr && node.type->as.map.visit(object, visit_entry, &visit)
                   ? close(visit.out, Container::object, scope)
                   : nullptr;
    }

    // Records.

    template <bool KeepsUnknown>
    [[gnu::always_inline]] Out write_members(const Node& node, Out out, const void* object,
                                             Depth depth) noexcept {
        Scope scope{};
        std::size_t count = node.writes_all_fields ? node.field_count : direct::unknown_count;
        if (Sink::needs_counts && count == direct::unknown_count) {
            count = direct::count_members(node, object);
        }
        out = open(out, Container::object, scope, count, depth);
        if (out == nullptr) [[unlikely]] {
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
            out = sink_.field_key(out, scope, node, field);
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
            out = end_value(write(op, *value, out, member, depth + 1), scope);
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
        }
        if constexpr (KeepsUnknown) {
            Visit visit{*this, *node.inner, out, depth + 1, scope, &node};
            const void* kept = direct::unknown_keys_of(node, object);
            out = node.inner->type->as.map.visit(kept, visit_entry, &visit) ? visit.out : nullptr;
        }
        return close(out, Container::object, scope);
    }

    [[gnu::noinline]] Out write_record(const Node& node, Out out, const void* object,
                                       Depth depth) noexcept {
        return write_members<false>(node, out, object, depth);
    }

    [[gnu::noinline]] Out write_keeping_record(const Node& node, Out out, const void* object,
                                               Depth depth) noexcept {
        return write_members<true>(node, out, object, depth);
    }

    // Choices.

    Out write_sibling_tag(const Node& node, Out out, const void* object) noexcept {
        void* held = nullptr;
        const direct::Alternative* alternative = direct::active_alternative(node, object, held);
        if (alternative == nullptr || alternative != node.fallback) {
            return alternative != nullptr ? write_literal(out, alternative->tag) : nullptr;
        }
        // A known tag here would read back as another alternative. Core checks an integer's digits.
        const Field& kept = alternative->node->fields[0];
        const std::string_view tag = text_of(*kept.node, kept.in(held));
        return !node.has_integer_tags && node.tags.find(direct::Key::of(tag)) == nullptr
                   ? write_string(out, tag)
                   : nullptr;
    }

    [[gnu::noinline]] Out write_choice(const Node& node, Out out, const void* object,
                                       Depth depth) noexcept {
        void* held = nullptr;
        const direct::Alternative* alternative = direct::active_alternative(node, object, held);
        if (alternative == nullptr || alternative->node == nullptr) {
            return alternative != nullptr ? hand_back(node, out, object, depth) : nullptr;
        }
        if (node.op != Op::choice_by_key || alternative == node.if_null) {
            return write_mostly_record(*alternative->node, out, held, depth);
        }
        static constexpr jsonplug_type text_key = [] {
            jsonplug_type type{};
            type.kind = JSONPLUG_KIND_TEXT;
            return type;
        }();
        Scope scope{};
        out = open(out, Container::object, scope, 1, depth);
        out = out != nullptr ? sink_.map_key(out, scope, text_key, alternative->tag.text) : nullptr;
        out = out != nullptr ? write_mostly_record(*alternative->node, out, held, depth + 1)
                             : nullptr;
        return close(end_value(out, scope), Container::object, scope);
    }

    Sink sink_;
    jsonplug::staging::Arena& arena_;
    jsonplug::sdk::Buffer& scratch_;
    Depth max_depth_;
};
