#include "dynamic/value_tape.hpp"

#include <jsonplug/detail/describe.hpp>
#include <jsonplug/value.hpp>

#include <algorithm>

// The nodes of Value and Object.
namespace jsonplug::detail {
namespace {

struct ObjectFunctions {
    static void clear(void* object) noexcept { as<Object>(object).clear(); }

    static void* insert(void* object, const char* key, std::size_t size, bool* repeated,
                        Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            auto& members = as<Object>(object);
            const std::size_t before = members.size();
            Value& value = members[{key, size}];
            *repeated = members.size() == before;
            return &value;
        });
    }

    static bool erase(void* object, const char* key, std::size_t size, Context& context) noexcept {
        return guarded(context, [&] { as<Object>(object).erase(std::string_view(key, size)); });
    }

    static bool visit(const void* object, codec::MapFunctions::Each* each, void* state,
                      Context& /*context*/) {
        return std::ranges::all_of(as<Object>(object), [&](const Member& member) {
            return each(state, {member.key.data(), member.key.size()}, &member.value);
        });
    }
};

} // namespace

void TypeBuilder::dynamic_value() {
    tree(ValueTape::access);
}

void TypeBuilder::dynamic_object() {
    map(type_entry<std::string>, type_entry<Value>,
        {&ObjectFunctions::clear, &ObjectFunctions::insert, &ObjectFunctions::visit,
         &ObjectFunctions::erase});
}

} // namespace jsonplug::detail
