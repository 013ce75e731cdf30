#pragma once

#include <jsonplug/abi/plugin.h>

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::sdk {

/// A plugin's `options` of plugins.toml, valid while its constructor runs. A value of the wrong
/// form throws, and an option that the constructor never asks for is an error.
class Options {
public:
    explicit Options(std::span<const jsonplug_option> options) noexcept : options_(options) {}

    /// The option's value, or nothing if it is not set.
    std::optional<std::string_view> text(std::string_view key) {
        known_.emplace_back(key);
        for (const jsonplug_option& option : options_) {
            if (key == option.key) {
                return option.value;
            }
        }
        return std::nullopt;
    }

    /// The same for `true` or `false`.
    std::optional<bool> boolean(std::string_view key) {
        const auto value = text(key);
        if (!value) {
            return std::nullopt;
        }
        if (*value != "true" && *value != "false") {
            refuse(key, "true or false", *value);
        }
        return *value == "true";
    }

    /// The same for a decimal integer.
    std::optional<std::int64_t> integer(std::string_view key) {
        const auto value = text(key);
        if (!value) {
            return std::nullopt;
        }
        std::int64_t number = 0;
        const char* end = value->data() + value->size();
        const auto parsed = std::from_chars(value->data(), end, number);
        if (parsed.ec != std::errc{} || parsed.ptr != end) {
            refuse(key, "an integer", *value);
        }
        return number;
    }

    /// Throws for the first option that nobody has asked for.
    void refuse_unknown() const {
        for (const jsonplug_option& option : options_) {
            bool is_known = false;
            std::string names;
            for (const std::string& key : known_) {
                is_known = is_known || key == option.key;
                names += names.empty() ? key : ", " + key;
            }
            if (!is_known) {
                throw std::invalid_argument("unknown option \"" + std::string(option.key) +
                                            "\"; this plugin takes " +
                                            (names.empty() ? "none" : names));
            }
        }
    }

private:
    [[noreturn]] static void refuse(std::string_view key, const char* expected,
                                    std::string_view found) {
        throw std::invalid_argument("option \"" + std::string(key) + "\" must be " + expected +
                                    ", but is \"" + std::string(found) + '"');
    }

    std::span<const jsonplug_option> options_;
    std::vector<std::string> known_;
};

} // namespace jsonplug::sdk
