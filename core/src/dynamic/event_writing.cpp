#include "dynamic/event_writing.hpp"

#include "text/utf8.hpp"

#include <jsonplug/codec/utf8_check.hpp>
#include <jsonplug/codec/writer.hpp>
#include <jsonplug/options.hpp>

namespace jsonplug::detail {
namespace {

/// A TokenSink over the events of the plugin interface. It has no position, so any pointer goes on.
class Events {
public:
    using Out = const void*;
    struct Scope {};

    Events(Call& call, const EventSink& sink) noexcept : call_(call), sink_(sink) {}

    Out null(Out /*out*/) { return answer(sink_.null()); }
    Out boolean(Out /*out*/, bool value) { return answer(sink_.boolean(value)); }
    Out integer(Out /*out*/, Integer value) {
        return answer(value.negative || value.magnitude <= INT64_MAX
                          ? sink_.int64(static_cast<std::int64_t>(value.bits()))
                          : sink_.uint64(value.magnitude));
    }
    Out real(Out /*out*/, double value) {
        return answer((std::isfinite(value) || takes_non_finite()) && sink_.real(value));
    }
    Out real(Out out, float value) {
        return std::isfinite(value) ? answer(sink_.real(widen(value))) : real(out, double{value});
    }
    JSONPLUG_NOINLINE Out string(Out /*out*/, std::string_view text) {
        return answer((is_utf8(text) || repair(text)) && sink_.string(text));
    }
    Out raw(Out /*out*/, std::string_view json, std::uint32_t depth) {
        return answer(call_.is_raw_json(json, call_.max_depth - depth) && sink_.raw(json));
    }

    Out open(Out /*out*/, Container kind, Scope& /*scope*/, std::size_t /*count*/,
             std::uint32_t /*depth*/) {
        return answer(kind == Container::array ? sink_.begin_array() : sink_.begin_object());
    }
    Out field_key(Out /*out*/, Scope& /*scope*/, const Field& field) {
        return answer(sink_.key(field.name.text));
    }
    JSONPLUG_NOINLINE Out map_key(Out /*out*/, Scope& /*scope*/, std::string_view key,
                                  bool /*is_integer*/) {
        return answer((is_utf8(key) || repair(key)) && sink_.key(key));
    }
    static Out begin_element(Out out, Scope& /*scope*/) { return out; }
    static Out end_value(Out out, Scope& /*scope*/) { return out; }
    Out close(Out /*out*/, Container kind, Scope& /*scope*/) {
        return answer(kind == Container::array ? sink_.end_array() : sink_.end_object());
    }

protected:
    Out answer(bool goes_on) const noexcept { return goes_on ? this : nullptr; }

    /// Under the option `non_finite` the events fill a tape, whose writer applies it.
    bool takes_non_finite() const noexcept {
        return (call_.forms >> JSONPLUG_FORM_NON_FINITE & 1U) != 0 ||
               call_.non_finite != NonFinite::refuse;
    }

    JSONPLUG_COLD bool repair(std::string_view& text) {
        if (call_.replaces_invalid_text) {
            repaired_.clear();
            append_repaired(repaired_, text);
            text = repaired_;
        }
        return call_.replaces_invalid_text;
    }

    Call& call_;
    EventSink sink_;
    std::string repaired_;
};

/// The same with the events beyond JSON.
class AllEvents : public Events {
public:
    AllEvents(Call& call, const EventSink& sink, const jsonplug_more_events& more) noexcept
        : Events(call, sink), more_(&more) {}

    Out item(Out out, const Item& item) {
        return item.kind == JSONPLUG_ITEM_INTEGER && !item.is_wide()
                   ? integer(out, {item.number, item.is_negative()})
                   : send(item);
    }

    using Events::real;
    Out real(Out out, float value) {
        return call_.is_json || !(std::isfinite(value) || takes_non_finite())
                   ? Events::real(out, value)
                   : send(Item::single(value));
    }

    Out map_key(Out out, Scope& scope, std::string_view key, bool is_integer) {
        return is_integer ? send(Item::integer_of(key)) : Events::map_key(out, scope, key, false);
    }

private:
    Out send(const Item& item) {
        return answer(more_->item(sink_.abi().context, &item) != JSONPLUG_STOP);
    }

    const jsonplug_more_events* more_;
};

} // namespace

bool send_object(const Node& type, const void* object, Call& call, const EventSink& sink,
                 const jsonplug_more_events* more) {
    return (more != nullptr
                ? PlanWriter<AllEvents>(call, call, sink, *more).write_root(type, &call, object)
                : PlanWriter<Events>(call, call, sink).write_root(type, &call, object)) != nullptr;
}

} // namespace jsonplug::detail
