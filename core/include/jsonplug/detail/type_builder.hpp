#pragma once

#include <jsonplug/detail/refusals.hpp>
#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/rules.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <typeinfo>

namespace jsonplug::detail {

using codec::Tagging;

struct EnumeratorName {
    std::string_view name;
    std::int64_t value;
};

/// How to make and unmake an object. `construct` is null if there is no default constructor.
struct ObjectLayout {
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool trivially_copyable = false;
    codec::Construct* construct = nullptr;
    codec::Destroy* destroy = nullptr;
    /// Constructs by moving. Null if that may throw, or if copying the bytes does it.
    void (*move)(void* storage, void* object) noexcept = nullptr;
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
    codec::Test* is_empty;
    codec::Action* make_empty;
};

/// What C++ says about a member. Its rules decide what is made of that.
struct MemberFacts {
    TypeInfo* type = nullptr;
    const Emptiness* emptiness = nullptr;
    /// For a defaulted member: if it can be read, and if it can be empty.
    codec::Action* restore_initial = nullptr;
    bool (*starts_empty)() = nullptr;
    /// The flags of `defaulted`, `omit_default`, `secret` and `immutable`, which may come from a
    /// flattened member around it.
    unsigned flags = 0;
};

class Planner;
struct TypePlan;

/// Collects the description of one type. The templates only state facts about C++ types; what
/// follows from them is worked out in the library, which keeps applications quick to compile.
class JSONPLUG_API TypeBuilder {
public:
    TypeBuilder(Planner& planner, TypePlan& plan) noexcept : planner_(&planner), plan_(&plan) {}

    void identity(std::string_view name, const ObjectLayout& layout);
    /// This is the descriptor that `find_type` returns.
    void usual_mapping_of(const std::type_info* id);
    /// In place of `identity`, where the functions are given an object of another type.
    void part_of_another(std::string_view name);
    /// Takes the description for the schema.
    void annotate(RuleSet rules);
    /// The type goes in this direction only.
    void one_way(Direction direction);
    /// Another node writes the object, or reads into a new one.
    void written_as(TypeInfo& other);
    void created_as(TypeInfo& other);

    void boolean();
    void integer(bool is_signed, bool is_quoted);
    void long_integer(bool is_signed, bool is_quoted);
    void real(bool is_quoted);
    void text(const codec::TextFunctions& functions);
    void formed_text(const codec::TextFunctions& functions, bool is_lenient);
    void wide_text(const codec::TextFunctions& functions);
    void bit_text(const codec::TextFunctions& functions, std::size_t count);
    void raw_text(const codec::TextFunctions& functions);
    void decimal(const codec::TextFunctions& functions, bool is_quoted);
    void null_only();
    void nullable(TypeInfo& target, const codec::NullableFunctions& functions);
    /// For writing what a pointer leads to, which is never null.
    void lender(TypeInfo& target, const void* (*get)(const void*) noexcept);
    void list(TypeInfo& element, const codec::ListFunctions& functions, bool needs_fresh_elements);
    void fixed_list(TypeInfo& element, std::size_t length);
    void map(TypeInfo& key, TypeInfo& value, const codec::MapFunctions& functions);
    void proxy(TypeInfo& stand_in, const codec::ProxyFunctions& functions);
    void late_bound_proxy();
    void tree(const codec::TreeFunctions& functions);
    void dynamic_value();
    void dynamic_object();

    /// The most characters, elements or members that a text, list or map can hold.
    void capacity(std::size_t most);
    /// The text or the proxy refuses some values, and runs none of the application's code.
    void selective();
    /// The text is a view, which only `borrow` reads.
    void borrows();
    /// The proxy is a duration, with ticks of so many seconds.
    void duration(std::int64_t numerator, std::int64_t denominator);
    /// The proxy's converter is the library's, and keeps the value as it is.
    void transparent();
    /// The text is a std::string, the list a std::vector or the nullable a std::optional whose
    /// value has this size.
    void standard_class(std::size_t value_size = 0);

    /// Follows `text` or `proxy`.
    void enumeration(RuleSet rules, std::span<const EnumeratorName> enumerators);

    /// Returns an object of the type to measure the members in, or storage of its size if it
    /// cannot be constructed. It lasts as long as the builder.
    const void* record(RuleSet rules, bool is_described = false);
    void constants(RuleSet rules);
    /// `rules` are those of the struct that has the member, which may be a flattened one.
    void member(RuleSet rules, std::string_view identifier, const void* address,
                const MemberFacts& facts);
    void plain_members(RuleSet rules, std::span<const std::string_view> identifiers,
                       const void* const* addresses, const MemberFacts* facts);
    void unmapped_member();
    void computed_member(std::string_view key, const void* owner, TypeInfo& type);
    void checked(codec::Action* check);
    void guarded_by(codec::Guard* guard);
    /// The addresses and sizes of the members that a described class declares itself. Room for
    /// another one among them means that it cannot be written whole.
    void listed_members(std::initializer_list<std::pair<const void*, std::size_t>> members);

    void choice(RuleSet rules, Tagging tagging, const codec::ChoiceFunctions& functions);
    void alternative(RuleSet rules, TypeInfo& type, std::string_view type_name, bool is_null);
    void fallback_alternative(TypeInfo& type);

private:
    Planner* planner_;
    TypePlan* plan_;
    std::shared_ptr<void> sample_;
};

/// For the functions of enum descriptors. An unknown name or number becomes the fallback, if any.
JSONPLUG_API bool find_enumerator(const TypeInfo& type, std::string_view name,
                                  std::int64_t& value) noexcept;
JSONPLUG_API Text enumerator_name(const TypeInfo& type, std::int64_t value) noexcept;
JSONPLUG_API bool check_enumerator(const Node& type, std::int64_t& value, bool use_fallback,
                                   Context& context);

/// Whether reading into an old object can leave some of it as it was.
JSONPLUG_API bool keeps_old_state(const Node& type);

/// Room for the text of a map's key.
struct KeyBuffer {
    std::array<char, 48> brief;
    std::string longer;
};

/// For the functions of map descriptors whose keys are not strings.
JSONPLUG_API bool read_key(const TypeInfo& type, void* key, std::string_view text,
                           Context& context);
JSONPLUG_API Text write_key(const TypeInfo& type, const void* key, KeyBuffer& buffer,
                            Context& context);

/// A std::pmr::memory_resource over `new` and `delete`.
JSONPLUG_API void* heap_resource() noexcept;

/// Sets or replaces the converter of a type. The functions find it as their node's `converter`.
JSONPLUG_API void add_converter(std::type_index type, const Node& stand_in,
                                const codec::ProxyFunctions& functions,
                                std::shared_ptr<const void> converter);
JSONPLUG_API const void* converter_in(const Node& proxy) noexcept;

} // namespace jsonplug::detail
