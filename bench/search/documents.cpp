#include "search/documents.hpp"

#include <jsonplug/search/local_server.hpp>

#include <random>

namespace jsonplug::bench::shop {

namespace {

class Generator {
public:
    Product product(std::uint64_t id) {
        return {id,
                words(4),
                "category " + std::to_string(below(12)),
                below(30),
                below(10) == 0 ? common_user : 1 + below(1170),
                static_cast<float>(below(4000)) / 4,
                {words(3), below(5000), {words(1), words(1), words(1)}}};
    }

    Listing listing(std::uint64_t id) {
        Feedback feedback{words(8 + below(10)), below(40) / 8.0, {}, {}};
        for (std::uint32_t weeks = 10 + below(30); weeks > 0; --weeks) {
            feedback.weekly_sales.push_back(below(100'000));
        }
        for (std::uint32_t reviews = 2 + below(7); reviews > 0; --reviews) {
            feedback.reviews.push_back(
                {words(2), words(5 + below(16)), 1 + below(5), below(2) == 0});
        }
        return {id, std::move(feedback)};
    }

private:
    std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>(random_() % bound);
    }

    std::string words(std::uint32_t count) {
        std::string text;
        for (; count > 0; --count) {
            text += (text.empty() ? "word" : " word") + std::to_string(below(200));
        }
        return text;
    }

    std::mt19937 random_{1};
};

} // namespace

std::string indexes() {
    using search::LocalServer;
    return LocalServer::real_time_index(
               "product",
               {"rt_field = title", "rt_field = user_id_key", "rt_attr_string = title",
                "rt_attr_string = category", "rt_attr_uint = brand", "rt_attr_uint = user_id",
                "rt_attr_float = price", "rt_attr_json = specification", "rt_mem_limit = 512M"}) +
           LocalServer::real_time_index("listing",
                                        {"rt_field = unused", "rt_attr_json = feedback"});
}

search::Conventions conventions() {
    search::Conventions chosen;
    chosen.map<Listing>().reset_other_columns();
    return chosen;
}

void fill(search::Session& session, std::size_t product_count) {
    constexpr std::size_t batch_size = 10'000;
    Generator generator;
    std::vector<Listing> listings;
    listings.reserve(listing_count);
    for (std::uint64_t id = 1; id <= listing_count; ++id) {
        listings.push_back(generator.listing(id));
    }
    session.save(listings);

    std::vector<Product> batch;
    for (std::uint64_t id = 1; id <= product_count; ++id) {
        batch.push_back(generator.product(id));
        if (batch.size() == batch_size || id == product_count) {
            session.save(batch);
            batch.clear();
        }
    }
}

} // namespace jsonplug::bench::shop
