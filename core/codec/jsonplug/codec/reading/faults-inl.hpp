// A part of reader-inl.hpp: what each policy does at a fault. A function that returns a position
// returns null, unless core wants further faults. Then it is the one after the bad value.
namespace plan_reading {

/// The fault's path has the first `depth` steps. It returns whether to go on.
template <class Reader> JSONPLUG_COLD bool report(Reader& reader, Fault fault, Depth depth) {
    auto& notes = reader.notes;
    ++notes.faults;
    fault.unfit = notes.unfit;
    fault.closest = notes.closest;
    for (Depth step = 0; step < depth; ++step) {
        if (notes.path[step].is_secret) {
            fault.is_secret = true;
            depth = step + 1;
        }
    }
    const bool goes_on = reader.call.fail(fault);
    while (depth-- > 0) {
        if (std::string_view key; notes.path[depth].key == nullptr) {
            reader.call.add_step(notes.path[depth].index);
        } else if (look_at_key(reader, notes.path[depth].key, key) != nullptr) {
            reader.call.add_step(key);
        }
    }
    return goes_on;
}

/// For the value at `at`. A fault in its first token, or in what that wraps, comes before any
/// other.
template <class Reader>
JSONPLUG_COLD JSONPLUG_NOINLINE bool report_value(Reader& reader, Flaw flaw, const Node* node,
                                                  At<Reader> at, Depth depth, Depth path_depth,
                                                  std::size_t count) {
    if constexpr (Reader::has_more_than_json) {
        auto probe = probe_of(reader);
        if (Item item{}; read_item(reader.source, at, item) != nullptr && item.wraps() &&
                         pass(probe, at, depth) == nullptr) {
            pass(reader, at, depth);
            return false;
        }
    }
    Fault fault{flaw, node, {}, count, reader.source.offset_of(at), reader.notes.declared};
    if (read_item(reader.source, at, fault.found) == nullptr) {
        fault.flaw = Flaw::bad_value;
    } else if (fault.found.begins_container() && depth >= reader.call.max_depth) {
        fault.flaw = Flaw::too_deep;
    }
    return report(reader, fault, fault.flaw == flaw ? path_depth : depth);
}

/// For the latest key of the object at `depth`.
template <class Reader>
JSONPLUG_COLD JSONPLUG_NOINLINE bool report_key(Reader& reader, Flaw flaw, const Node* node,
                                                Depth depth, Depth path_depth, std::size_t count) {
    const At<Reader> at = reader.notes.path[depth].key;
    Fault fault{flaw, node, {}, count, reader.source.offset_of(at)};
    if (std::string_view key; look_at_key(reader, at, key) != nullptr) {
        fault.found = Item::string(key);
    } else if constexpr (Reader::has_more_than_json) {
        reader.source.read_key_item(at, fault.found);
    }
    return report(reader, fault, path_depth);
}

template <class Reader>
JSONPLUG_COLD JSONPLUG_NOINLINE bool report_at(Reader& reader, Flaw flaw, const Node* node,
                                               std::size_t offset, Depth depth, std::size_t count,
                                               std::string_view name) {
    return report(reader, {flaw, node, Item::string(name), count, offset}, depth);
}

/// Refuses the value at `at`.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> refuse(Reader& reader, Flaw flaw, const Node* node,
                                                At<Reader> at, Depth depth) {
    if constexpr (Reader::explains) {
        return report_value(reader, flaw, node, at, depth, depth, 0) ? pass(reader, at, depth)
                                                                     : nullptr;
    } else if constexpr (!Reader::stores) {
        reader.notes.reach = {reader.source.offset_of(at), 0};
    }
    return nullptr;
}

/// Refuses the latest key of the object at `depth`, whose value is at `at`.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> refuse_key(Reader& reader, Flaw flaw, const Node* node,
                                                    At<Reader> at, Depth depth) {
    if constexpr (Reader::explains) {
        return report_key(reader, flaw, node, depth, depth + 1, 0) ? pass(reader, at, depth + 1)
                                                                   : nullptr;
    } else if constexpr (!Reader::stores) {
        reader.notes.reach = {reader.source.offset_of(at), -1};
    }
    return nullptr;
}

/// Refuses a value that has been read up to `end`.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader>
refuse_ended(Reader& reader, Flaw flaw, const Node& node, At<Reader> end, Depth depth,
             std::size_t count = 0, std::string_view name = {}) {
    if constexpr (Reader::is_partial) {
        if (is_unfinished(reader, end) && reader.source.waits_with(flaw, depth)) {
            return end;
        }
    }
    if constexpr (Reader::explains) {
        return report_at(reader, flaw, &node, reader.notes.latest, depth, count, name) ? end
                                                                                       : nullptr;
    } else if constexpr (!Reader::stores) {
        reader.notes.reach = {reader.source.offset_of(end), -2 - std::int64_t{depth}};
    }
    return nullptr;
}

// The steps through a container, which note the path and report malformed input.

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline void enter_element(Reader& reader, std::size_t index,
                                                 Depth depth) noexcept {
    if constexpr (Reader::explains) {
        reader.notes.path[depth] = {nullptr, index};
    }
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline void enter_member(Reader& reader, At<Reader> key,
                                                Depth depth) noexcept {
    if constexpr (Reader::explains) {
        reader.notes.path[depth] = {key, 0};
    }
}

/// Follows either, once the value is known to be a field's.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline void enter_field(Reader& reader, const Field& field,
                                               Depth depth) noexcept {
    if constexpr (Reader::explains) {
        reader.notes.path[depth].is_secret = field.is_secret;
    }
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_key(Reader& reader, At<Reader> at,
                                                  std::string_view& key, Depth depth) {
    enter_member(reader, at, depth);
    at = look_at_key(reader, at, key);
    if (at == nullptr) [[unlikely]] {
        if constexpr (Reader::explains) {
            report_key(reader, Flaw::bad_key, nullptr, depth, depth, 0);
        } else if constexpr (!Reader::stores) {
            // The document is refused there, whichever alternative reads it.
            reader.notes.reach = {SIZE_MAX, 0};
        }
    }
    return at;
}

template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> close(Reader& reader, At<Reader> at, Container kind,
                                               Scope<Reader>& scope, Depth depth) {
    const At<Reader> end = reader.source.close(at, kind, scope, depth);
    if constexpr (Reader::explains) {
        reader.notes.latest = reader.source.offset_of(at);
        if (end == nullptr) {
            const Flaw flaw = kind == Container::array ? Flaw::bad_array_end : Flaw::bad_object_end;
            report_at(reader, flaw, nullptr, reader.notes.latest, depth, 0, {});
        }
    } else if constexpr (!Reader::stores) {
        reader.notes.reach = end == nullptr ? Reach{SIZE_MAX, 0} : reader.notes.reach;
    }
    return end;
}

} // namespace plan_reading
