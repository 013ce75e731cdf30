#pragma once

#include "decoder.hpp"

namespace jsonplug::msgpack_plugin {

/// Every container tells its size, so it is enough to count the items that are due.
inline jsonplug_ending find_end_of_document(std::string_view bytes,
                                            jsonplug_search& search) noexcept {
    Decoder decoder;
    const char* const first = decoder.start(bytes);
    while (search.offset == 0 || search.count != 0) {
        Item item{};
        const char* const after =
            decoder.read(first + search.offset, [&](const Item& found, const char* end) {
                item = found;
                return end;
            });
        if (item.kind == Item::fault_kind) {
            search.problem = item.text.data;
            return item.view() == Item::cut_off().view() ? JSONPLUG_ENDING_NOT_YET
                                                         : JSONPLUG_ENDING_BROKEN;
        }
        search.count += item.kind == JSONPLUG_ITEM_BEGIN_ARRAY    ? item.number
                        : item.kind == JSONPLUG_ITEM_BEGIN_OBJECT ? 2 * item.number
                                                                  : 0;
        search.count -= search.offset != 0 ? 1 : 0;
        search.offset = decoder.offset(after);
    }
    return JSONPLUG_ENDING_FOUND;
}

} // namespace jsonplug::msgpack_plugin
