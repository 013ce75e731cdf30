#pragma once

#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/rules.hpp>

#include <cstdint>
#include <memory>
#include <string>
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

/// Where the tag of a variant stands.
enum class Tagging : std::uint8_t { none, inner, sibling, as_key };

struct EnumeratorName {
    std::string_view name;
    std::int64_t value;
};

/// How to make and unmake an object. `construct` is null if there is no default constructor.
struct ObjectLayout {
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool trivially_copyable = false;
    bool (*construct)(void* storage) = nullptr;
    void (*destroy)(void* object) = nullptr;
};

/// For a member that can be null, absent or without elements.
struct Emptiness {
    enum class Kind : std::uint8_t {
        /// Its descriptor is a nullable, which tells by itself.
        nullable,
        /// A nullable behind a getter.
        hidden_nullable,
        /// A Tristate that is absent, or a container.
        other,
    };

    Kind kind;
    bool (*is_empty)(const void* member);
    bool (*make_empty)(void* member);
};

/// What C++ says about a member. Its rules decide what is made of that.
struct MemberFacts {
    TypeInfo* type = nullptr;
    const Emptiness* emptiness = nullptr;
    /// For a defaulted member: if it can be read, and if it can be empty.
    bool (*restore_initial)(void* member) = nullptr;
    bool (*starts_empty)() = nullptr;
    bool is_defaulted = false;
    /// For a variant under a sibling tag.
    bool has_integer_tags = false;
};

struct TypeDraft;

/// Collects the description of one type. The templates only state facts about C++ types; what
/// follows from them is worked out in the library, which keeps applications quick to compile.
class JSONPLUG_API TypeBuilder {
public:
    explicit TypeBuilder(TypeDraft& draft) noexcept : draft_(&draft) {}

    void identity(std::string_view name, const ObjectLayout& layout);
    /// This is the descriptor that `find_type` answers.
    void usual_mapping_of(const std::type_info& id);
    /// In place of `identity`, where the functions are given an object of another type.
    void part_of_another(std::string_view name);
    /// Takes the description for the schema.
    void annotate(RuleSet rules);
    /// The type goes in this direction only.
    void one_way(Direction direction);
    /// Another descriptor serves for this use.
    void delegate(Use use, TypeInfo& other);

    void scalar(std::uint32_t kind, std::uint32_t features);
    void text(const jsonplug_text_type& functions);
    void formed_text(const jsonplug_text_type& functions, const jsonplug_text_form& form,
                     bool is_lenient);
    void raw_text(const jsonplug_text_type& functions);
    void null_only();
    void nullable(const jsonplug_nullable_type& functions);
    /// For writing what a pointer leads to, which is never null.
    void lender(TypeInfo& target, const void* (*get)(const void*));
    void list(const jsonplug_list_type& functions, bool needs_fresh_elements);
    void fixed_list(TypeInfo& element, std::size_t length);
    void map(const jsonplug_map_type& functions);
    void proxy(const jsonplug_proxy_type& functions);
    void late_bound_proxy();
    void dynamic_value();
    void dynamic_object();
    void document(const jsonplug_tape_access& access);

    /// The most characters, elements or members that a text, list or map can hold.
    void capacity(std::size_t most);
    /// The text or the proxy refuses some values, and runs none of the application's code.
    void selective();
    /// The text is a std::string, the list a std::vector or the nullable a std::optional whose
    /// value has this size.
    void standard_class(std::size_t value_size = 0);
    void reallocating(std::size_t (*reallocate)(void*, std::size_t));
    /// Follows `text` or `proxy`.
    void enumeration(RuleSet rules, std::span<const EnumeratorName> enumerators);

    /// Answers an object of the type to measure the members in, or storage of its size if it
    /// cannot be constructed. It lasts as long as the builder.
    const void* record(RuleSet rules, bool is_described = false);
    void constants(RuleSet rules);
    /// `rules` are those of the struct that has the member, which may be a flattened one.
    void member(RuleSet rules, std::string_view identifier, const void* address,
                const MemberFacts& facts);
    void plain_members(std::size_t count, const std::string_view* identifiers,
                       const void* const* addresses, const MemberFacts* facts);
    void unmapped_member();
    void computed_member(std::string_view key, const void* owner, TypeInfo& type);
    void checked(bool (*check)(void*));

    void choice(RuleSet rules, Tagging tagging, void* (*select)(void*, std::size_t),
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

/// Room for the text of a map's key.
struct KeyBuffer {
    std::array<char, 48> brief;
    std::string longer;
};

/// For the functions of map descriptors whose keys are not strings. Both may throw.
JSONPLUG_API bool read_key(const jsonplug_type& type, void* key, std::string_view text);
JSONPLUG_API jsonplug_chars write_key(const jsonplug_type& type, const void* key,
                                      KeyBuffer& buffer);

// Each throws a ConversionError in the library's words.
[[noreturn]] JSONPLUG_API void refuse_overflow(std::size_t capacity, std::string_view units);
[[noreturn]] JSONPLUG_API void refuse_byte_count(std::size_t expected, std::size_t found);
[[noreturn]] JSONPLUG_API void refuse_nul();
[[noreturn]] JSONPLUG_API void refuse_unlisted_class(std::string_view base,
                                                     const std::type_info& found);
[[noreturn]] JSONPLUG_API void refuse_by_check(std::string_view check);
[[noreturn]] JSONPLUG_API void refuse_unbuilt();

/// A std::pmr::memory_resource over `new` and `delete`.
JSONPLUG_API void* heap_resource() noexcept;

/// A converter from `register_converter`. Its functions are those of a proxy.
struct JSONPLUG_API RunTimeConverter {
    virtual ~RunTimeConverter();
    virtual bool load(void* object, void* stand_in) const noexcept = 0;
    virtual bool store(const void* object, void* stand_in) const noexcept = 0;

    const jsonplug_type* stand_in_type = nullptr;
};

/// Sets or replaces the converter of a type.
JSONPLUG_API void add_converter(std::type_index type,
                                std::unique_ptr<const RunTimeConverter> converter);

} // namespace jsonplug::detail
