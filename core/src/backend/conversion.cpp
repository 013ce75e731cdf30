#include "backend/conversion.hpp"

#include "backend/thread_cache.hpp"
#include "call/workspace.hpp"
#include "dynamic/event_writing.hpp"
#include "dynamic/tape_reading.hpp"
#include "dynamic/value_tape.hpp"
#include "types/exceptions.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug {
namespace detail {
namespace {

struct Conversion final : Workspace {};

template <class Work> Result<void> converting(Work work) {
    Lease<Conversion> call(0);
    Result<void> status = call.run([&] { return work(*call); });
    call.used_for(std::max(call->tape.capacity, call->builder.tape.capacity) * sizeof(Word) / 2);
    return status;
}

Result<void> read_node(Workspace& call, TapeNode root, const Node& type, void* object,
                       const ReadOptions& options) {
    if (!type.is_readable) {
        return one_way_error(type, Direction::read);
    }
    call.is_json = false;
    call.start_reading({Limits::highest_max_depth}, options, root.word_count() * sizeof(Word));
    call.has_spelt_numbers = std::exchange(call.is_verbatim, false);
    if (read_tape(type, root, object, call) && !call.exception) {
        return {};
    }
    const Subject subject;
    call.start_explaining(subject);
    std::vector<Error> errors = call.finish_explaining(explain_tape(type, root, object, call));
    return errors.empty() ? Result<void>() : std::move(errors.front());
}

/// The commonest conversions, which need no rule but a range.
bool read_plain_scalar(const Value::Storage& value, const Node& type, void* object) noexcept {
    if (const auto* integer = std::get_if<std::int64_t>(&value);
        integer != nullptr && type.read_op == Op::integer &&
        is_in_range(type, Integer::of(*integer))) {
        store_bits(type.size, object, static_cast<std::uint64_t>(*integer));
    } else if (integer != nullptr && type.read_op == Op::real64) {
        store(object, static_cast<double>(*integer));
    } else if (const auto* real = std::get_if<double>(&value);
               real != nullptr && type.read_op == Op::real64) {
        store(object, *real);
    } else if (const auto* truth = std::get_if<bool>(&value);
               truth != nullptr && type.read_op == Op::boolean) {
        store(object, *truth);
    } else {
        return false;
    }
    return true;
}

} // namespace

JSONPLUG_NOINLINE Result<void> read_value(const Value& value, const Node& type, void* object,
                                          const ReadOptions& options) {
    return converting([&](Workspace& call) {
        if (ValueTape::access.view(&value, call) == nullptr) {
            rethrow_failure(call);
        }
        // The read may need the call's tape for a Value of its own.
        std::swap<Tape>(call.tape, call.builder.tape);
        return read_node(call, call.builder.root(), type, object, options);
    });
}

Result<void> write_value(const Node& type, const void* object, Value& value, bool skips_checks) {
    if (!type.is_writable) {
        return one_way_error(type, Direction::write);
    }
    return converting([&](Workspace& call) {
        call.is_json = true;
        call.skips_checks = skips_checks;
        // What skips the checks is for a schema, which must be JSON.
        call.forms = skips_checks ? 0 : 1U << JSONPLUG_FORM_NON_FINITE;
        call.max_depth = Limits::highest_max_depth;
        call.builder.start(call.max_depth);
        if (!send_object(type, object, call, EventSink(call.builder.sink()),
                         &TapeBuilder::more_events)) {
            return call.error_of_writing();
        }
        return read_node(call, call.builder.root(), type_of<Value>().descriptor(), &value,
                         {.allow_repeated_keys = true});
    });
}

bool is_tag_of(const Alternative& alternative, const Value& tag) {
    return (tag.is_string() ? tag.string() : tag.dump()) == alternative.tag.view();
}

} // namespace detail

Value Value::from(Type type, const void* object) {
    Value value;
    detail::write_value(type.descriptor(), object, value).value();
    return value;
}

void Value::convert(Type type, void* object) const {
    if (!detail::read_plain_scalar(storage_, type.descriptor(), object)) {
        detail::read_value(*this, type.descriptor(), object).value();
    }
}

void View::convert(Type type, void* object) const {
    if (type == type_of<Value>()) {
        detail::ValueTape::assign(detail::as<Value>(object), node_);
        return;
    }
    detail::converting([&](detail::Workspace& call) {
        return detail::read_node(call, node_, type.descriptor(), object, {});
    }).value();
}

} // namespace jsonplug
