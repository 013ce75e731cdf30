#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/enum_names.hpp>
#include <jsonplug/detail/guarded.hpp>

// The descriptor functions of enums.
namespace jsonplug::detail {

template <class Enum, class M> struct EnumFunctions {
    /// Wide enough for every value, and never a character type or bool.
    using Number = std::conditional_t<std::is_signed_v<std::underlying_type_t<Enum>>,
                                      std::make_signed_t<Enum>, std::make_unsigned_t<Enum>>;

    static bool assign(void* object, const char* text, std::size_t size,
                       Context& /*context*/) noexcept {
        std::int64_t value = 0;
        if (!find_enumerator(type_entry<Enum, M>, {text, size}, value)) {
            return false;
        }
        as<Enum>(object) = static_cast<Enum>(value);
        return true;
    }

    static Text view(const void* object) noexcept {
        return enumerator_name(type_entry<Enum, M>, static_cast<std::int64_t>(as<Enum>(object)));
    }

    static bool load(void* object, void* number, Context& context, const Node& self) {
        auto value = static_cast<std::int64_t>(as<Number>(number));
        if (!check_enumerator(self, value, true, context)) {
            return false;
        }
        as<Enum>(object) = static_cast<Enum>(value);
        return true;
    }

    static bool store(const void* object, void* number, Context& context, const Node& self) {
        auto value = static_cast<std::int64_t>(as<Enum>(object));
        as<Number>(number) = static_cast<Number>(value);
        return check_enumerator(self, value, false, context);
    }
};

template <class Enum, class M> void describe_enum(TypeBuilder& builder) {
    using Functions = EnumFunctions<Enum, M>;
    if constexpr (is_numbered<Enum>) {
        builder.proxy(type_entry<typename Functions::Number>,
                      {&Functions::load, &Functions::store});
    } else {
        builder.text({&Functions::assign, &Functions::view, nullptr, nullptr});
    }
    builder.enumeration(rules_of<Enum>, enumerators_of<Enum>);
}

} // namespace jsonplug::detail
