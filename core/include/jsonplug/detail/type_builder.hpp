#pragma once

#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/rules.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <typeindex>
#include <typeinfo>

namespace jsonplug::detail {

/// The kinds of JSON token that begin a value.
enum class Token : std::uint8_t { null, boolean, integer, real, string, array, object };
inline constexpr unsigned token_count = 7;

constexpr unsigned bit(Token token) {
    return 1U << static_cast<unsigned>(token);
}

enum class TextFormat : std::uint8_t { any, date_time, date, uuid, base64 };

/// What the type of a member says about it.
struct MemberInfo {
    const void* address = nullptr;
    TypeInfo* type = nullptr;
    bool (*restore)(void* member) = nullptr;
    bool (*omit)(const void* member) = nullptr;
    bool omit_null = false;
};

struct TypeDraft;

/// Collects the description of one type. The templates only state facts about C++ types; what
/// follows from them is worked out in the library, which keeps applications quick to compile.
class JSONPLUG_API TypeBuilder {
public:
    explicit TypeBuilder(TypeDraft& draft) noexcept : draft_(&draft) {}

    /// `id` is null where the description is not the type's usual one.
    void identity(std::string_view name, const std::type_info* id, std::size_t size,
                  std::size_t alignment, bool trivially_copyable, bool (*construct)(void*),
                  void (*destroy)(void*));

    void scalar(std::uint32_t kind, std::uint32_t features);
    void text(const jsonplug_text_type& functions, TextFormat format = TextFormat::any);
    void raw_text(const jsonplug_text_type& functions);
    void null_only();
    void nullable(const jsonplug_nullable_type& functions);
    void list(const jsonplug_list_type& functions);
    void fixed_list(TypeInfo& element, std::size_t length);
    void map(const jsonplug_map_type& functions);
    void proxy(const jsonplug_proxy_type& functions);
    void late_bound_proxy();
    void dynamic_value();
    void dynamic_object();
    void document(const jsonplug_tape_access& access);

    /// Follows `text` or `proxy`.
    void enumeration(RuleSet rules);
    void enumerator(std::int64_t value, std::string_view identifier);

    /// Answers a new object of the type, to measure the members in. It lasts as long as the
    /// builder.
    void* record(RuleSet rules, bool is_described = false);
    void member(std::string_view identifier, const MemberInfo& member);
    void unmapped_member();
    void computed_member(std::string_view key, TypeInfo& type);

    void choice(RuleSet rules, Style style, void* (*select)(void*, std::size_t),
                const void* (*active)(const void*, std::size_t*));
    void alternative(TypeInfo& type, std::string_view type_name, unsigned tokens);
    void fallback_alternative(TypeInfo& type);

private:
    TypeDraft* draft_;
};

/// For the functions of enum descriptors. An unknown name or number becomes the fallback, if any.
JSONPLUG_API bool find_enumerator(const TypeInfo& type, std::string_view name,
                                  std::int64_t& value) noexcept;
JSONPLUG_API jsonplug_chars enumerator_name(const TypeInfo& type, std::int64_t value) noexcept;
/// Throws ConversionError for an unknown number.
JSONPLUG_API std::int64_t checked_enumerator(const TypeInfo& type, std::int64_t value,
                                             bool use_fallback);

/// Whether reading into an old object can leave some of it as it was.
JSONPLUG_API bool keeps_old_state(const jsonplug_type& type);

/// For the functions of map descriptors whose keys are not strings. Both may throw.
using KeyBuffer = std::array<char, 48>;
JSONPLUG_API bool read_key(const TypeInfo& type, void* key, std::string_view text);
JSONPLUG_API jsonplug_chars write_key(const TypeInfo& type, const void* key, KeyBuffer& buffer);

struct JSONPLUG_API RunTimeConverter {
    virtual ~RunTimeConverter();
    virtual bool load(void* object, void* stand_in) const noexcept = 0;
    virtual bool store(const void* object, void* stand_in) const noexcept = 0;

    const jsonplug_type* stand_in_type = nullptr;
};

JSONPLUG_API void add_converter(std::type_index type,
                                std::unique_ptr<const RunTimeConverter> converter);

} // namespace jsonplug::detail
