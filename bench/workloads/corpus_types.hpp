#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The three documents that JSON benchmarks have in common. Members are spelt as their keys, so
// these are plain aggregates that any reflection-based library maps in the same way.
namespace jsonplug::bench {

// twitter.json: 25 fields are bound, and most of the text is skipped.

struct TwitterUser {
    std::uint64_t id;
    std::string name;
    std::string screen_name;
    std::string location;
    std::string description;
    std::optional<std::string> url;
    std::int32_t followers_count;
    std::int32_t friends_count;
    bool verified;
    std::int32_t statuses_count;
    bool operator==(const TwitterUser&) const = default;
};

struct Tweet {
    std::string created_at;
    std::uint64_t id;
    std::string text;
    std::string source;
    std::optional<std::uint64_t> in_reply_to_status_id;
    TwitterUser user;
    std::int32_t retweet_count;
    std::int32_t favorite_count;
    bool favorited;
    std::string lang;
    bool operator==(const Tweet&) const = default;
};

struct SearchMetadata {
    double completed_in;
    std::string query;
    std::int32_t count;
    bool operator==(const SearchMetadata&) const = default;
};

struct Twitter {
    std::vector<Tweet> statuses;
    SearchMetadata search_metadata;
    bool operator==(const Twitter&) const = default;
};

// citm_catalog.json: every field is bound.

struct CitmEvent {
    std::optional<std::string> description;
    std::int64_t id;
    std::optional<std::string> logo;
    std::string name;
    std::vector<std::int64_t> subTopicIds;
    std::optional<std::string> subjectCode;
    std::optional<std::string> subtitle;
    std::vector<std::int64_t> topicIds;
    bool operator==(const CitmEvent&) const = default;
};

struct CitmPrice {
    std::int64_t amount;
    std::int64_t audienceSubCategoryId;
    std::int64_t seatCategoryId;
    bool operator==(const CitmPrice&) const = default;
};

struct CitmArea {
    std::int64_t areaId;
    std::vector<std::int64_t> blockIds;
    bool operator==(const CitmArea&) const = default;
};

struct CitmSeatCategory {
    std::vector<CitmArea> areas;
    std::int64_t seatCategoryId;
    bool operator==(const CitmSeatCategory&) const = default;
};

struct CitmPerformance {
    std::int64_t eventId;
    std::int64_t id;
    std::optional<std::string> logo;
    std::optional<std::string> name;
    std::vector<CitmPrice> prices;
    std::vector<CitmSeatCategory> seatCategories;
    std::optional<std::string> seatMapImage;
    std::int64_t start;
    std::string venueCode;
    bool operator==(const CitmPerformance&) const = default;
};

struct CitmCatalog {
    using Names = std::map<std::string, std::string>;

    Names areaNames;
    Names audienceSubCategoryNames;
    Names blockNames;
    std::map<std::string, CitmEvent> events;
    std::vector<CitmPerformance> performances;
    Names seatCategoryNames;
    Names subTopicNames;
    Names subjectNames;
    Names topicNames;
    std::map<std::string, std::vector<std::int64_t>> topicSubTopics;
    Names venueNames;
    bool operator==(const CitmCatalog&) const = default;
};

// canada.json: every field is bound.

struct CanadaProperties {
    std::string name;
    bool operator==(const CanadaProperties&) const = default;
};

struct CanadaGeometry {
    std::string type;
    std::vector<std::vector<std::array<double, 2>>> coordinates;
    bool operator==(const CanadaGeometry&) const = default;
};

struct CanadaFeature {
    std::string type;
    CanadaProperties properties;
    CanadaGeometry geometry;
    bool operator==(const CanadaFeature&) const = default;
};

struct Canada {
    std::string type;
    std::vector<CanadaFeature> features;
    bool operator==(const Canada&) const = default;
};

} // namespace jsonplug::bench
