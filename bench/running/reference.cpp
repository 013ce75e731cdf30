#include "running/reference.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace jsonplug::bench {
namespace {

/// Takes a number with a fraction or an exponent off the front of `text`.
std::optional<double> take_real(std::string_view& text) {
    const std::size_t size = std::min(text.find_first_not_of("0123456789.eE+-"), text.size());
    double value = 0;
    if (text.substr(0, size).find_first_of(".eE") == std::string_view::npos ||
        std::from_chars(text.data(), text.data() + size, value).ptr != text.data() + size) {
        return std::nullopt;
    }
    text.remove_prefix(size);
    return value;
}

bool same_but_for_rounding(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        const auto x = take_real(a);
        const auto y = take_real(b);
        if (x || y) {
            if (!x || !y || std::abs(*x - *y) > std::abs(*x) * 1e-14) {
                return false;
            }
        } else if (a.front() == b.front()) {
            a.remove_prefix(1);
            b.remove_prefix(1);
        } else {
            return false;
        }
    }
    return a == b;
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
        objects_.push_back(std::move(*object));
        texts_.push_back(builtin_->serialize(type_, objects_.back().get()));
        written_bytes_ += texts_.back().size();
    }
}

std::string Reference::check_read(std::size_t document, const void* object,
                                  bool exact_doubles) const {
    const std::string found = builtin_->serialize(type_, object);
    if (!exact_doubles && same_but_for_rounding(texts_[document], found)) {
        return {};
    }
    return difference(texts_[document], found);
}

std::string Reference::check_written(std::size_t document, std::string_view text) const {
    if (text == texts_[document]) {
        return {};
    }
    // Both go the same way round, because that may reorder an unordered container.
    return difference(reread(texts_[document]), reread(text));
}

std::string Reference::reread(std::string_view text) const {
    return builtin_->serialize(type_, builtin_->deserialize(text, type_).get());
}

std::string Reference::difference(const std::string& expected, const std::string& found) const {
    if (expected == found) {
        return {};
    }
    const auto path = first_difference(builtin_->deserialize<Value>(expected),
                                       builtin_->deserialize<Value>(found));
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
