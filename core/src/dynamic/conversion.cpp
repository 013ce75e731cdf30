#include "dynamic/conversion.hpp"

#include "engine/engine.hpp"
#include "engine/tape_reading.hpp"
#include "engine/workspace.hpp"
#include "types/integers.hpp"

#include <jsonplug/jsonplug.hpp>

#include <cmath>

namespace jsonplug {
namespace detail {
namespace {

/// Writes one object to a tape, and reads another from that.
[[gnu::noinline]] Result<void> convert(const WriteJob& from, const ReadJob& to) {
    WorkspaceLease workspace;
    TapeBuilder& builder = workspace->tape_builder;
    builder.start(workspace->tape, TapeBuilder::Keys::verbatim);
    const WalkResult written =
        walk(*from.type, from.object, builder, Forms::as_json, from.max_depth, workspace->walker);
    workspace.used_for(workspace->tape.capacity * sizeof(jsonplug_word));
    return written.error ? *written.error : read_tape(builder.root(), to);
}

/// The commonest conversions, which need no rule but a range. False leaves all to the binder.
bool read_plain_scalar(const Value::Storage& value, const jsonplug_type& type,
                       void* object) noexcept {
    if ((type.features & ~std::uint32_t{JSONPLUG_FEATURE_SIGNED}) != 0) {
        return false;
    }
    const bool wants_double = type.kind == JSONPLUG_KIND_REAL && type.size == sizeof(double);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        if (type.kind == JSONPLUG_KIND_INTEGER && fits(type, Number::of(*integer))) {
            store_bits(type.size, object, static_cast<std::uint64_t>(*integer));
            return true;
        }
        if (wants_double) {
            store(object, static_cast<double>(*integer));
        }
        return wants_double;
    }
    if (const auto* real = std::get_if<double>(&value);
        real != nullptr && wants_double && std::isfinite(*real)) {
        store(object, *real);
        return true;
    }
    const auto* truth = std::get_if<bool>(&value);
    if (truth == nullptr || type.kind != JSONPLUG_KIND_BOOL) {
        return false;
    }
    store(object, *truth);
    return true;
}

[[gnu::noinline]] void read_or_throw(const Value& value, const jsonplug_type& type, void* object) {
    read_value(value, {&usable(type, Use::overwrite), object}).value();
}

} // namespace

Result<void> read_value(const Value& value, const ReadJob& job) {
    return convert({&type_of<Value>().descriptor(), &value}, job);
}

Result<void> write_value(const WriteJob& job, Value& value) {
    return convert(job, {&type_of<Value>().descriptor(), &value});
}

} // namespace detail

Value Value::from(Type type, const void* object) {
    Value value;
    detail::write_value({&detail::usable(type.descriptor(), detail::Use::write), object}, value)
        .value();
    return value;
}

void Value::convert(Type type, void* object) const {
    if (!detail::read_plain_scalar(storage_, type.descriptor(), object)) {
        detail::read_or_throw(*this, type.descriptor(), object);
    }
}

} // namespace jsonplug
