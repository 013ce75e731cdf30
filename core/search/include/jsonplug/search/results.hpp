#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/field.hpp>
#include <jsonplug/search/reply.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace jsonplug {
class JsonObjectSerializer;
}

namespace jsonplug::search {

/// One value of a facet, and the number of matches that have it.
template <class Value> struct FacetValue {
    Value value{};
    std::uint64_t count = 0;

    friend bool operator==(const FacetValue&, const FacetValue&) = default;
};

namespace detail {

/// A facet's values as the server's text, until the caller asks for them by type.
struct JSONPLUG_API FacetRows {
    Path path;
    std::string column;
    std::shared_ptr<const JsonObjectSerializer> serializer;
    bool is_in_json = false;
    bool is_secret = false;
    /// How the member's rules read such a value, or null.
    const codec::Node* own_type = nullptr;
    /// The values side by side; `value` is where each one ends.
    std::string texts{};
    std::vector<FacetValue<std::size_t>> ends{};

    void add(std::string_view value, std::uint64_t count);
    void clear() noexcept;
    std::string_view text(std::size_t index) const;
    void read(std::size_t index, const codec::Node& type, void* value) const;
};

/// Throws SearchError if the query had no such facet.
JSONPLUG_API const FacetRows& find_facet(const std::vector<FacetRows>& facets, const Path& path);

/// What a query gives besides its items.
struct Summary {
    /// `meta.total_found` counts all matches, or all groups, whatever the limit.
    Meta meta;
    /// Why the result is partial, if that was accepted. Empty if it is whole.
    std::vector<std::string> warnings;
    std::vector<FacetRows> facet_rows;
};

/// A list is counted by its elements.
template <class Member>
using Counted = std::conditional_t<List<Present<Member>>, typename Inner<Present<Member>>::element,
                                   Present<Member>>;

} // namespace detail

/// The answer to a query on documents of type T.
template <class T, class Item = T> struct Results : detail::Summary {
    /// In the query's order.
    std::vector<Item> items;

    /// The values of a facet that the query asked for, the most frequent first.
    template <class Member> auto facet(const Field<T, Member>& of) const {
        using Value = detail::Counted<Member>;
        static_assert(!std::same_as<Value, Untyped>, "jsonplug: state the type with as<Type>()");
        const detail::FacetRows& rows = detail::find_facet(facet_rows, of.path());
        std::vector<FacetValue<Value>> values;
        values.reserve(rows.ends.size());
        for (std::size_t i = 0; i < rows.ends.size(); ++i) {
            const auto read = [&](Type type, void* value) {
                rows.read(i, type.descriptor(), value);
            };
            values.push_back({jsonplug::detail::read_new<Value>(read), rows.ends[i].count});
        }
        return values;
    }

    /// The same for a pointer to a member.
    template <class Member, class Owner> auto facet(Member Owner::* member) const {
        return facet(field<T>(member));
    }
};

} // namespace jsonplug::search
