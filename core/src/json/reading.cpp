#include "json/reading.hpp"

#include "json/json_source.hpp"

#include <jsonplug/codec/reader.hpp>

namespace jsonplug::detail {
namespace {

bool send_scalar(const Item& item, const EventSink& sink) {
    switch (item.kind) {
    case JSONPLUG_ITEM_TEXT:
        return sink.string(item.view());
    case JSONPLUG_ITEM_NUMBER:
        return sink.number(item.view());
    case JSONPLUG_ITEM_BOOLEAN:
        return sink.boolean(item.number != 0);
    default:
        return sink.null();
    }
}

const char* scan_value(JsonSource& source, const char* at, std::uint32_t depth,
                       const EventSink* sink) {
    Item item{};
    at = source.read_item(at, item);
    if (at == nullptr || !item.begins_container()) {
        return at != nullptr && (sink == nullptr || send_scalar(item, *sink)) ? at : nullptr;
    }
    const bool has_keys = item.kind == JSONPLUG_ITEM_BEGIN_OBJECT;
    const Container kind = has_keys ? Container::object : Container::array;
    JsonSource::Scope scope;
    at = source.open(at, kind, scope, depth);
    if (at == nullptr ||
        (sink != nullptr && !(has_keys ? sink->begin_object() : sink->begin_array()))) {
        return nullptr;
    }
    for (bool more = !source.is_empty(at, kind, scope); more;
         more = source.has_next(at, kind, scope, depth)) {
        std::string_view key;
        at = has_keys ? source.read_key(at, key) : at;
        const bool goes_on = at != nullptr && (!has_keys || sink == nullptr || sink->key(key));
        at = goes_on ? scan_value(source, at, depth + 1, sink) : nullptr;
        if (at == nullptr) {
            return nullptr;
        }
    }
    at = source.close(at, kind, scope, depth);
    return at != nullptr && (sink == nullptr || (has_keys ? sink->end_object() : sink->end_array()))
               ? at
               : nullptr;
}

} // namespace

bool explain_json(const Node* type, std::string_view text, void* object, Call& call,
                  std::string& unescaped) {
    PlanExplainer<JsonSource> reader(call, text, call.max_depth, unescaped, call.non_finite);
    const char* const end = reader.read_root(type, reader.source().start(), object);
    if (end != nullptr && end != reader.source().end()) {
        call.fail({.flaw = Flaw::bad_document_end, .offset = reader.source().offset_of(end)});
    }
    return end == reader.source().end();
}

bool scan_json(std::string_view text, std::uint32_t max_depth, const EventSink* sink,
               std::string& unescaped, NonFinite non_finite) {
    JsonSource source(text, max_depth, unescaped, non_finite);
    return !text.empty() && scan_value(source, source.start(), 0, sink) == source.end();
}

} // namespace jsonplug::detail
