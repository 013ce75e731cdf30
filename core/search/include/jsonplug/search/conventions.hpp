#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/detail/members.hpp>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>

namespace jsonplug::search {

/// `BookReview` gives `book_review`, and `userID` gives `user_id`.
JSONPLUG_API std::string to_snake_case(std::string_view name);

namespace detail {

/// Where one type departs from the conventions. Members are given by offset.
struct Departures {
    std::string index;
    std::optional<std::size_t> id;
    std::map<std::size_t, std::string> columns;
    std::set<std::size_t> full_text_only;
    std::set<std::size_t> rounded;
    std::set<std::string, std::less<>> rounded_keys;
    bool resets_other_columns = false;
};

} // namespace detail

/// Sets the names of one type. It refers to the Conventions that made it.
template <class T> class Mapping {
public:
    /// Made by `Conventions::map`.
    explicit Mapping(detail::Departures& departures) noexcept : departures_(&departures) {}

    /// The index that holds documents of this type.
    Mapping& index(std::string name) {
        departures_->index = std::move(name);
        return *this;
    }

    /// The member that holds the document id.
    template <class Member, class Owner> Mapping& id(Member Owner::* member) {
        departures_->id = detail::offset_in<T>(member);
        return *this;
    }

    /// The column of one member.
    template <class Member, class Owner> Mapping& column(Member Owner::* member, std::string name) {
        departures_->columns[detail::offset_in<T>(member)] = std::move(name);
        return *this;
    }

    /// For a full-text field without an attribute: it is saved, and never selected.
    template <class Member, class Owner> Mapping& full_text_only(Member Owner::* member) {
        departures_->full_text_only.insert(detail::offset_in<T>(member));
        return *this;
    }

    /// Lets the server round the reals of this member, also inside its JSON, and sort and add them
    /// as floats. Without it, `save` and `update` refuse a real that would read back as another.
    template <class Member, class Owner> Mapping& accept_rounding(Member Owner::* member) {
        departures_->rounded.insert(detail::offset_in<T>(member));
        return *this;
    }

    /// The same by the JSON key, for a member that is flattened or behind a getter.
    Mapping& accept_rounding(std::string key) {
        departures_->rounded_keys.insert(std::move(key));
        return *this;
    }

    /// Lets `save` work on an index with columns that T lacks, and replace a document whose
    /// full-text-only member is empty. Saving empties those columns.
    Mapping& reset_other_columns() {
        departures_->resets_other_columns = true;
        return *this;
    }

private:
    detail::Departures* departures_;
};

/// How the names of types and members become those of indexes and columns.
class Conventions {
public:
    /// Gets the type's name without its namespace.
    std::function<std::string(std::string_view)> index_name = to_snake_case;
    /// Gets the member's JSON key.
    std::function<std::string(std::string_view)> column_name = to_snake_case;
    /// Gets a type's name, and returns the column name of the member that holds the document id.
    std::function<std::string(std::string_view)> id_name = [](std::string_view) { return "id"; };

    /// For names of T that differ from the conventions.
    template <class T> Mapping<T> map() { return Mapping<T>(departures_[typeid(T)]); }

    /// For the library's own use.
    const detail::Departures* departures_of(std::type_index type) const {
        const auto found = departures_.find(type);
        return found == departures_.end() ? nullptr : &found->second;
    }

private:
    std::map<std::type_index, detail::Departures> departures_;
};

} // namespace jsonplug::search
