// A part of reader-inl.hpp: bytes in the form that their type is not written in.
namespace plan_reading {

/// Reads an array of small integers into a type that holds a byte string.
template <class Reader>
JSONPLUG_COLD JSONPLUG_NOINLINE At<Reader> read_list_as_bytes(Reader& reader, const Node& node,
                                                              const At<Reader> start, void* object,
                                                              Depth depth) {
    Scope<Reader> scope{};
    At<Reader> at = reader.source.open(start, Container::array, scope, depth);
    if (at == nullptr) {
        return refuse(reader, Flaw::too_deep, &node, start, depth);
    }
    const std::size_t faults = faults_of(reader);
    const Node* const byte = reader.call.byte_node();
    if (byte == nullptr) {
        return nullptr;
    }
    std::string bytes;
    for (bool more = !reader.source.is_empty(at, Container::array, scope); more;
         more = reader.source.has_next(at, Container::array, scope, depth)) {
        enter_element(reader, bytes.size(), depth);
        bytes += '\0';
        at = read_any(reader, *byte, at, &bytes.back(), depth + 1);
        if (at == nullptr) {
            return nullptr;
        }
    }
    at = close(reader, at, Container::array, scope, depth);
    if (at == nullptr || faults != faults_of(reader)) {
        return at;
    }
    if constexpr (!Reader::stores) {
        reader.notes.cost.add(Loss::other_form);
    }
    const Flaw flaw = reader.call.store(node, Item::bytes(bytes), object).flaw;
    return flaw == Flaw::none
               ? at
               : refuse_ended(
                     reader, flaw, node, at, depth, 0,
                     flaw == Flaw::wrong_size ? reader.call.spell(Item::bytes(bytes)).view() : "");
}

template <class Reader>
bool fill_with_bytes(Reader& reader, const Node& list, void* object, std::string_view bytes) {
    if (list.is_fixed) {
        bytes.copy(static_cast<char*>(object), bytes.size());
        return true;
    }
    ListFiller filler(reader.call, list, object);
    while (!bytes.empty()) {
        char* const place = static_cast<char*>(filler.next());
        if (place == nullptr) {
            return false;
        }
        const std::size_t count = bytes.copy(place, 1 + filler.spare_bytes());
        filler.claim(count - 1);
        bytes.remove_prefix(count);
    }
    return filler.finish();
}

/// Reads a byte string into a list of bytes, and refuses anything else.
template <class Reader>
JSONPLUG_NOINLINE At<Reader> read_bytes_as_list(Reader& reader, const Node& node, At<Reader> at,
                                                void* object, Depth depth) {
    Item item{};
    const At<Reader> end = is_byte_list(node) ? read_item(reader.source, at, item) : nullptr;
    if (end == nullptr || item.kind != JSONPLUG_ITEM_BYTES) {
        return refuse(reader, Flaw::mismatch, &node, at, depth);
    }
    if (!allows_size(node, item.text.size) ||
        (node.is_fixed && item.text.size != node.bounds.max.natural)) {
        return refuse_ended(reader, Flaw::wrong_size, node, end, depth, item.text.size);
    }
    if constexpr (Reader::stores) {
        return fill_with_bytes(reader, node, object, item.view())
                   ? end
                   : refuse_ended(reader, Flaw::thrown, node, end, depth);
    } else {
        reader.notes.cost.add(Loss::other_form);
        return end;
    }
}

/// For a list whose value is no array.
template <class Reader>
JSONPLUG_ALWAYS_INLINE inline At<Reader> read_other_list(Reader& reader, const Node& node,
                                                         At<Reader> at, void* object, Depth depth) {
    if constexpr (Reader::has_more_than_json) {
        return read_bytes_as_list(reader, node, at, object, depth);
    } else {
        return refuse(reader, Flaw::mismatch, &node, at, depth);
    }
}

} // namespace plan_reading
