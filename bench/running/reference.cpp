#include "running/reference.hpp"

#include <algorithm>
#include <cmath>

namespace jsonplug::bench {
namespace {

bool is_close(const Value& expected, const Value& found, Match match) {
    if (expected.is_number() && found.is_number()) {
        if (match != Match::loose && (expected.is_integer() || found.is_integer())) {
            return !first_difference(expected, found);
        }
        const auto number = expected.as<double>();
        return std::abs(number - found.as<double>()) <= std::abs(number) * 1e-14;
    }
    if (expected.is_array() && found.is_array()) {
        return std::ranges::equal(
            expected.array(), found.array(),
            [&](const Value& a, const Value& b) { return is_close(a, b, match); });
    }
    if (!expected.is_object() || !found.is_object()) {
        return expected == found;
    }
    return expected.size() == found.size() &&
           std::ranges::all_of(expected.object(), [&](const Member& member) {
               const Value* other = found.object().find(member.key);
               return other != nullptr && is_close(member.value, *other, match);
           });
}

} // namespace

Reference::Reference(const Config& config, const Workload& workload) : type_(workload.type) {
    Config plain = with_backend(config, "builtin");
    const auto reader = load(plain);
    // Written text may be longer than its source, and has keys that a strict reader would refuse.
    plain.limits.max_bytes = std::max(plain.limits.max_bytes, Limits{}.max_bytes);
    plain.read = {};
    builtin_ = load(plain);

    for (const std::string& document : workload.documents) {
        auto object = reader->try_deserialize(document, type_);
        if (!object) {
            throw object.error().in_file(workload.name + ", document " +
                                         std::to_string(objects_.size() + 1));
        }
        addresses_.push_back(objects_.emplace_back(std::move(*object)).get());
        texts_.push_back(builtin_->serialize(type_, objects_.back().get()));
        written_bytes_ += texts_.back().size();
    }
}

std::string Reference::check_read(std::size_t document, const void* object, Match match) const {
    return difference(texts_[document], builtin_->serialize(type_, object), match);
}

std::string Reference::check_written(std::size_t document, std::string_view text,
                                     Match match) const {
    if (text == texts_[document]) {
        return {};
    }
    // Both go the same way round, because that may reorder an unordered container.
    return difference(reread(texts_[document]), reread(text), match);
}

std::string Reference::reread(std::string_view text) const {
    return builtin_->serialize(type_, builtin_->deserialize(text, type_).get());
}

std::string Reference::difference(const std::string& expected, const std::string& found,
                                  Match match) const {
    if (expected == found) {
        return {};
    }
    const auto expected_value = builtin_->deserialize<Value>(expected);
    const auto found_value = builtin_->deserialize<Value>(found);
    if (match != Match::exact && is_close(expected_value, found_value, match)) {
        return {};
    }
    const auto path = first_difference(expected_value, found_value);
    return "another value at " + (!path || path->empty() ? "the root" : *path);
}

Config with_backend(Config config, const std::string& name) {
    config.backend = name;
    config.writer.clear();
    config.fallback.clear();
    config.shadow = {};
    return config;
}

} // namespace jsonplug::bench
