// A part of writer-inl.hpp: lists and positional records.
namespace plan_writing {

template <auto Write, class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_element(Writer& writer, const Node& node, Out<Writer> out, const void* object, Depth depth,
              Scope<Writer>& scope) noexcept {
    out = writer.sink.begin_element(out, scope);
    return out != nullptr ? end_value(writer, Write(writer, node, out, object, depth), scope)
                          : nullptr;
}

/// An array of elements that lie side by side, each written by `Write`.
template <auto Write, class Writer>
[[gnu::noinline]] Out<Writer> write_each(Writer& writer, const Node& element, Out<Writer> out,
                                         jsonplug_elements elements, Depth depth) noexcept {
    Scope<Writer> scope{};
    out = open(writer, out, Container::array, scope, elements.count, depth);
    const char* place = static_cast<const char*>(elements.data);
    for (std::size_t left = elements.count; left != 0 && out != nullptr; --left) {
        out = write_element<Write>(writer, element, out, place, depth + 1, scope);
        place += element.size;
    }
    return close(writer, out, Container::array, scope);
}

/// An array of the run's next `count` doubles.
template <class Run, class Writer>
[[gnu::always_inline]] inline Out<Writer> write_run(Writer& writer, Run& run, Out<Writer> out,
                                                    std::size_t count, Depth depth) noexcept {
    Scope<Writer> scope{};
    out = open(writer, out, Container::array, scope, count, depth);
    for (std::size_t left = count; left != 0 && out != nullptr; --left) {
        out = writer.sink.begin_element(out, scope);
        out = out != nullptr ? end_value(writer, run.write_next(out), scope) : nullptr;
    }
    return close(writer, out, Container::array, scope);
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_doubles(Writer& writer, const Node& element, Out<Writer> out,
                                            jsonplug_elements doubles, Depth depth) noexcept {
    if constexpr (Writer::has_double_runs) {
        typename Writer::Sink::DoubleRun run(doubles.data, doubles.count);
        return write_run(writer, run, out, doubles.count, depth);
    } else {
        return write_each<write_real<double, Writer>>(writer, element, out, doubles, depth);
    }
}

/// Fixed lists of doubles, side by side, are one run.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_fixed_lists(Writer& writer, const Node& point, Out<Writer> out,
                                                jsonplug_elements points, Depth depth) noexcept {
    if constexpr (Writer::has_double_runs) {
        const std::size_t length = point.type->as.list.length;
        if (point.inner->op == Op::real64 && point.size == length * sizeof(double)) {
            typename Writer::Sink::DoubleRun run(points.data, points.count * length);
            Scope<Writer> scope{};
            out = open(writer, out, Container::array, scope, points.count, depth);
            for (std::size_t left = points.count; left != 0 && out != nullptr; --left) {
                out = writer.sink.begin_element(out, scope);
                out = out != nullptr
                          ? end_value(writer, write_run(writer, run, out, length, depth + 1), scope)
                          : nullptr;
            }
            return close(writer, out, Container::array, scope);
        }
    }
    return write_each<write_any<Writer>>(writer, point, out, points, depth);
}

/// Common kinds of element get a loop of their own, which need not ask the kind again.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer>
write_elements(Writer& writer, const Node& element, Out<Writer> out, jsonplug_elements elements,
               Depth depth) noexcept {
    switch (element.write_op) {
    case Op::int32:
        return write_each<write_listed<std::int32_t, Writer>>(writer, element, out, elements,
                                                              depth);
    case Op::int64:
        return write_each<write_listed<std::int64_t, Writer>>(writer, element, out, elements,
                                                              depth);
    case Op::integer:
        return write_each<write_integer<Writer>>(writer, element, out, elements, depth);
    case Op::real32:
        return write_each<write_real<float, Writer>>(writer, element, out, elements, depth);
    case Op::real64:
        return write_doubles(writer, element, out, elements, depth);
    case Op::open_text:
        return write_each<write_open_text<Writer>>(writer, element, out, elements, depth);
    case Op::fixed_list:
        return write_fixed_lists(writer, element, out, elements, depth);
    case Op::record:
        return element.writes_all_fields
                   ? write_each<write_members<Members::all_fields, Writer>>(writer, element, out,
                                                                            elements, depth)
                   : write_each<write_record_with<Members::some_fields, Writer>>(
                         writer, element, out, elements, depth);
    default:
        return write_each<write_any<Writer>>(writer, element, out, elements, depth);
    }
}

/// The step of a list's `visit`. `context` is a Visit.
template <class Writer> bool visit_element(void* context, const void* element) noexcept {
    auto& [writer, list, out, depth, scope, record] = *static_cast<Visit<Writer>*>(context);
    out = write_element<write_any<Writer>>(writer, *list.inner, out, element, depth, scope);
    return out != nullptr;
}

/// For a list whose elements do not lie side by side.
template <class Writer>
[[gnu::noinline]] Out<Writer> write_visited_list(Writer& writer, const Node& node, Out<Writer> out,
                                                 const void* object, Depth depth) noexcept {
    Scope<Writer> scope{};
    out = open(writer, out, Container::array, scope, count_if_needed(writer, node, object), depth);
    Visit<Writer> visit{writer, node, out, depth + 1, scope};
    return out != nullptr && node.type->as.list.visit(object, visit_element<Writer>, &visit)
               ? close(writer, visit.out, Container::array, scope)
               : nullptr;
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_list(Writer& writer, const Node& node, Out<Writer> out,
                                         const void* object, Depth depth) noexcept {
    const jsonplug_list_type& list = node.type->as.list;
    return list.view != nullptr ? write_elements(writer, *node.inner, out, list.view(object), depth)
                                : write_visited_list(writer, node, out, object, depth);
}

/// For a list whose ends can be read from the object itself. See JSONPLUG_HINT_OPEN_LAYOUT.
template <class Writer>
[[gnu::always_inline]] inline Out<Writer> write_open_list(Writer& writer, const Node& node,
                                                          Out<Writer> out, const void* object,
                                                          Depth depth) noexcept {
    const auto [first, end] = direct::load<std::array<char*, 2>>(object);
    if constexpr (requires { &Writer::Sink::empty_array; }) {
        if (first == end && depth < writer.max_depth) {
            return writer.sink.empty_array(out);
        }
    }
    const std::size_t count = node.stride.divide(static_cast<std::size_t>(end - first));
    return write_elements(writer, *node.inner, out, {first, count}, depth);
}

template <class Writer>
[[gnu::noinline]] Out<Writer> write_positional(Writer& writer, const Node& node, Out<Writer> out,
                                               const void* object, Depth depth) noexcept {
    Scope<Writer> scope{};
    out = open(writer, out, Container::array, scope, node.field_count, depth);
    for (std::size_t index = 0; index < node.field_count && out != nullptr; ++index) {
        const Field& field = node.fields[index];
        out = write_element<write_any<Writer>>(writer, *field.node, out, field.in(object),
                                               depth + 1, scope);
    }
    return close(writer, out, Container::array, scope);
}

} // namespace plan_writing
