#include "dynamic/value_tape.hpp"
#include "types/type_draft.hpp"

#include <jsonplug/detail/describe.hpp>
#include <jsonplug/value.hpp>

#include <algorithm>

// The descriptors of Value, Object and Document.
namespace jsonplug::detail {
namespace {

struct ObjectFunctions {
    static void clear(void* object) noexcept { as<Object>(object).clear(); }

    static void* insert(void* object, const char* key, std::size_t size, bool* repeated) noexcept {
        return guarded([&]() -> void* {
            auto& members = as<Object>(object);
            const std::size_t before = members.size();
            Value& value = members[{key, size}];
            *repeated = members.size() == before;
            return &value;
        });
    }

    static bool visit(const void* object, bool (*each)(void*, jsonplug_chars, const void*),
                      void* context) noexcept {
        return std::ranges::all_of(as<Object>(object), [&](const Member& member) {
            return each(context, {member.key.data(), member.key.size()}, &member.value);
        });
    }
};

} // namespace

void TypeBuilder::dynamic_value() {
    scalar(JSONPLUG_KIND_CHOICE, JSONPLUG_FEATURE_DYNAMIC);
    draft_->descriptor.as.choice = {};
    draft_->descriptor.hints |= JSONPLUG_HINT_HAS_TAPE;
    draft_->extras.tape = &ValueTape::access;
    draft_->details->dynamic_array = &type_entry<Array>;
    draft_->details->dynamic_object = &type_entry<Object>;
}

void TypeBuilder::dynamic_object() {
    map({&type_entry<std::string>, &type_entry<Value>, &ObjectFunctions::clear,
         &ObjectFunctions::insert, &ObjectFunctions::visit});
}

void TypeBuilder::document(const jsonplug_tape_access& access) {
    scalar(JSONPLUG_KIND_DOCUMENT, 0);
    draft_->descriptor.hints |= JSONPLUG_HINT_HAS_TAPE;
    draft_->extras.tape = &access;
}

} // namespace jsonplug::detail
