#pragma once

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/search.hpp>

#include <cstdint>
#include <string>
#include <vector>

// The generated data of the search benchmark.
namespace jsonplug::bench::shop {

struct Specification {
    std::string maker;
    std::uint32_t grams = 0;
    std::vector<std::string> colours;

    bool operator==(const Specification&) const = default;
};

struct Product {
    std::uint64_t id = 0;
    std::string title;
    std::string category;
    std::uint32_t brand = 0;
    std::uint32_t user_id = 0;
    float price = 0;
    Specification specification;

    std::string user_id_key() const { return "userkey_" + std::to_string(user_id); }
    bool operator==(const Product&) const = default;
};

constexpr auto jsonplug_rules(For<Product> /*type*/) {
    return rule::rules(rule::computed<&Product::user_id_key>("user_id_key"));
}

struct Review {
    std::string author;
    std::string text;
    std::uint32_t stars = 0;
    bool verified = false;

    bool operator==(const Review&) const = default;
};

struct Feedback {
    std::string summary;
    double rating = 0;
    std::vector<std::int64_t> weekly_sales;
    std::vector<Review> reviews;

    bool operator==(const Feedback&) const = default;
};

/// About 1 KB of JSON.
struct Listing {
    std::uint64_t id = 0;
    Feedback feedback;

    bool operator==(const Listing&) const = default;
};

inline constexpr std::size_t listing_count = 1000;
/// The first owns about one product in 1,300, and the second one in ten.
inline constexpr std::uint32_t rare_user = 42;
inline constexpr std::uint32_t common_user = 0;
/// In about one title in fifty.
inline constexpr const char* searched_word = "word7";

std::string indexes();
search::Conventions conventions();
void fill(search::Session& session, std::size_t product_count);

} // namespace jsonplug::bench::shop
