// Between a Value and any mapped type.
#include "engine/engine.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug {

Value Value::from(Type type, const void* object) {
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    return core.deserialize<Value>(core.serialize(type, object));
}

void Value::convert(Type type, void* object) const {
    const JsonObjectSerializer& core = detail::unlimited_builtin();
    if (const auto status = core.try_deserialize_into(core.serialize(*this), type, object);
        !status) {
        // The text in between is not the caller's, so a position in it would mislead.
        throw Error(status.error().code, status.error().reason, status.error().path);
    }
}

} // namespace jsonplug
