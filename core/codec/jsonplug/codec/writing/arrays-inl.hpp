// A part of writer-inl.hpp: lists and positional records.
// NOLINTBEGIN(bugprone-assignment-in-if-condition): a step returns the next position, or null.
namespace plan_writing {

template <auto Write, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_element(Writer& writer, const Node& node,
                                                        Out<Writer> out, const void* object,
                                                        Depth depth, Scope<Writer>& scope) {
    out = writer.sink.begin_element(out, scope);
    return out != nullptr ? end_value(writer, Write(writer, node, out, object, depth), scope)
                          : nullptr;
}

/// An array of elements that lie side by side, each written by `Write`.
template <auto Write, class Writer>
JSONPLUG_NOINLINE Out<Writer> write_each(Writer& writer, const Node& element, Out<Writer> out,
                                         Elements elements, Depth depth) {
    Scope<Writer> scope{};
    out = open(writer, out, Container::array, scope, elements.count, depth);
    if (out == nullptr) [[unlikely]] {
        return nullptr;
    }
    const char* place = static_cast<const char*>(elements.data);
    for (std::size_t left = elements.count; left != 0; --left) {
        if ((out = write_element<Write>(writer, element, out, place, depth + 1, scope)) == nullptr)
            [[unlikely]] {
            return stopped_in(writer, element, place, elements.count - left);
        }
        place += element.size;
    }
    return close(writer, out, Container::array, scope);
}

/// After a stop in an array of doubles. Only one that is not finite has a place worth naming.
template <class Writer>
JSONPLUG_COLD JSONPLUG_NOINLINE Out<Writer> stopped_in_run(Writer& writer, const Node& element,
                                                           Elements doubles) {
    const auto* const first = static_cast<const double*>(doubles.data);
    const double* found = std::find_if_not(first, first + doubles.count,
                                           [](double value) { return std::isfinite(value); });
    return found != first + doubles.count
               ? stopped_in(writer, element, found, static_cast<std::size_t>(found - first))
               : nullptr;
}

/// An array of the run's next `count` doubles. The caller has checked the depth.
template <class Run, class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_run(Writer& writer, Run& run, Out<Writer> out,
                                                    std::size_t count, Depth depth) {
    Scope<Writer> scope{};
    out = writer.sink.open(out, Container::array, scope, count, depth);
    for (std::size_t left = count; left != 0 && out != nullptr; --left) {
        out = writer.sink.begin_element(out, scope);
        out = out != nullptr ? end_value(writer, run.write_next(out), scope) : nullptr;
    }
    return close(writer, out, Container::array, scope);
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_doubles(Writer& writer, const Node& element, Out<Writer> out,
                                            Elements doubles, Depth depth) {
    if constexpr (Writer::has_double_runs) {
        typename Writer::Sink::DoubleRun run(doubles.data, doubles.count);
        out = depth < writer.max_depth ? write_run(writer, run, out, doubles.count, depth)
                                       : refuse(writer, Flaw::too_deep);
        return out != nullptr ? out : stopped_in_run(writer, element, doubles);
    } else {
        return write_each<write_real<double, Writer>>(writer, element, out, doubles, depth);
    }
}

/// Fixed lists of doubles, side by side, are one run.
template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_fixed_lists(Writer& writer, const Node& point, Out<Writer> out,
                                                Elements points, Depth depth) {
    if constexpr (Writer::has_double_runs) {
        const std::size_t length = point.bounds.max.natural;
        if (point.inner->write_op == Op::real64 && point.size == length * sizeof(double) &&
            depth + 1 < writer.max_depth) {
            typename Writer::Sink::DoubleRun run(points.data, points.count * length);
            Scope<Writer> scope{};
            out = open(writer, out, Container::array, scope, points.count, depth);
            std::size_t left = points.count;
            for (; left != 0 && out != nullptr; --left) {
                out = writer.sink.begin_element(out, scope);
                out = out != nullptr
                          ? end_value(writer, write_run(writer, run, out, length, depth + 1), scope)
                          : nullptr;
            }
            if (out == nullptr && left != points.count) [[unlikely]] {
                const std::size_t index = points.count - left - 1;
                stopped_in_run(writer, *point.inner,
                               {static_cast<double*>(points.data) + index * length, length});
                writer.call.add_step(index);
            }
            return close(writer, out, Container::array, scope);
        }
    }
    return write_each<write_any<Writer>>(writer, point, out, points, depth);
}

/// Common kinds of element get a loop of their own, which need not ask the kind again.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_elements(Writer& writer, const Node& element,
                                                         Out<Writer> out, Elements elements,
                                                         Depth depth) {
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
        if constexpr (Writer::has_steps) {
            if (element.step_depth == 0) {
                return write_each<write_record_with<Members::some_fields, Writer>>(
                    writer, element, out, elements, depth);
            }
            if (!element.has_joint || elements.count == 0 || depth >= writer.max_depth ||
                !may_take_steps(writer, element, depth + 1)) {
                return write_each<write_record<Writer>>(writer, element, out, elements, depth);
            }
            Scope<Writer> scope{};
            out = writer.sink.open(out, Container::array, scope, elements.count, depth);
            out = out != nullptr ? write_steps<true>(writer, element, out, elements.data, depth + 1,
                                                     elements.count)
                                 : nullptr;
            return close(writer, out, Container::array, scope);
        } else if (element.writes_all_fields) {
            return write_each<write_members<Members::all_fields, Writer>>(writer, element, out,
                                                                          elements, depth);
        } else {
            return write_each<write_record_with<Members::some_fields, Writer>>(writer, element, out,
                                                                               elements, depth);
        }
    case Op::choice_by_tag:
    case Op::choice_by_shape:
        return write_each<write_content<Writer>>(writer, element, out, elements, depth);
    default:
        return write_each<write_any<Writer>>(writer, element, out, elements, depth);
    }
}

template <class Writer> bool visit_element(void* state, const void* element) {
    auto& visit = *static_cast<Visit<Writer>*>(state);
    const Node& node = *visit.container.inner;
    visit.out = shielded(visit.writer.call, [&] {
        return write_element<write_any<Writer>>(visit.writer, node, visit.out, element, visit.depth,
                                                visit.scope);
    });
    if (visit.out == nullptr) {
        stopped_in(visit.writer, node, element, visit.index);
    }
    ++visit.index;
    return visit.out != nullptr;
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_list(Writer& writer, const Node& node, Out<Writer> out,
                                         const void* object, Depth depth) {
    std::size_t count = 0;
    if (node.list.view != nullptr) {
        const Elements elements = node.list.view(object);
        out = write_elements(writer, *node.inner, out, elements, depth);
        count = elements.count;
    } else {
        Scope<Writer> scope{};
        Visit<Writer> visit{writer, node,
                            open(writer, out, Container::array, scope, unknown_count, depth),
                            depth + 1, scope};
        const bool is_whole = visit.out != nullptr &&
                              node.list.visit(object, visit_element<Writer>, &visit, writer.call);
        out = close(writer, is_whole ? visit.out : nullptr, Container::array, scope);
        count = visit.index;
    }
    return out == nullptr || allows_size(node, count)
               ? out
               : refuse(writer, Flaw::wrong_size, &node, count);
}

/// For a list whose ends can be read from the object itself.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline Out<Writer> write_open_list(Writer& writer, const Node& node,
                                                          Out<Writer> out, const void* object,
                                                          Depth depth) {
    const auto [first, end] = load<OpenList>(object);
    if constexpr (requires { &Writer::Sink::empty_array; }) {
        if (first == end && depth < writer.max_depth) {
            return writer.sink.empty_array(out);
        }
    }
    const std::size_t count = node.stride.divide(static_cast<std::size_t>(end - first));
    return write_elements(writer, *node.inner, out, {first, count}, depth);
}

template <class Writer>
JSONPLUG_NOINLINE Out<Writer> write_positional(Writer& writer, const Node& node, Out<Writer> out,
                                               const void* object, Depth depth) {
    Scope<Writer> scope{};
    if ((out = open(writer, out, Container::array, scope, node.fields.size, depth)) == nullptr) {
        return nullptr;
    }
    for (const Field& field : node.fields) {
        if ((out = write_element<write_any<Writer>>(writer, *field.written, out, field.in(object),
                                                    depth + 1, scope)) == nullptr) {
            return stopped_in(writer, *field.written, field.in(object), std::size_t{field.index});
        }
    }
    return writer.sink.close(out, Container::array, scope);
}

} // namespace plan_writing
// NOLINTEND(bugprone-assignment-in-if-condition)
