#pragma once

#include "queries/plan.hpp"

#include <compare>
#include <tuple>

namespace jsonplug::search::detail {

/// A number, a text or nothing, in the order that C++ gives to an `optional` of it.
struct Scalar {
    Scalar() = default;
    /// A long double keeps all 64-bit integers apart.
    explicit Scalar(long double value) : is_present(true), number(value) {}

    /// As a cell of a row.
    std::string printed() const;

    friend std::partial_ordering operator<=>(const Scalar& a, const Scalar& b) {
        return std::tie(a.is_present, a.number, a.collated) <=>
               std::tie(b.is_present, b.number, b.collated);
    }

    bool is_present = false;
    long double number = 0;
    std::optional<std::string> text;
    std::string collated;
};

/// What one document gives to an evaluation.
struct Entry {
    std::uint64_t id = 0;
    std::vector<Scalar> values{};
};

/// The values of single documents that some keys need, and how they are selected.
class Inputs {
public:
    Inputs(const Plan& plan, const StoreOptions& options) : plan_(plan), options_(options) {}

    /// The key's place in `Entry::values`. That of an aggregate holds what is aggregated.
    std::size_t add(const Key& key);
    /// It starts with the id.
    const std::string& select_list() const noexcept { return select_list_; }
    /// The options that the server needs to give these values.
    std::string options() const;

    Entry read(const Row& row) const;
    /// The different elements of the list at `location`, whose value is `list`.
    std::vector<Scalar> elements_of(const Location& location, const Scalar& list) const;

private:
    struct Input {
        const Key* key;
        /// One more column follows for each of the place's defaults.
        std::size_t column;
    };

    Scalar value_of(const Input& input, const Row& row) const;
    Scalar text_at(const Location& location, std::string_view text) const;

    const Plan& plan_;
    const StoreOptions& options_;
    std::vector<Input> inputs_;
    std::string select_list_ = "id";
    std::size_t columns_ = 1;
};

} // namespace jsonplug::search::detail
