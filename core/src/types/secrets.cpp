#include "types/secrets.hpp"

#include "text/mistake.hpp"
#include "text/wording.hpp"
#include "types/registry.hpp"

#include <algorithm>
#include <set>

namespace jsonplug::detail {
namespace {

/// In lower case, and as steps of a pointer.
std::set<std::string> secret_keys_in(const Node& type) {
    std::set<std::string> keys;
    std::set seen{&type};
    for (std::vector due{&type}; !due.empty();) {
        const Node& next = *due.back();
        due.pop_back();
        for (const Field& field : plan_of(next).field_list) {
            for (const std::string_view name :
                 field.is_secret ? names_of(field) : std::vector<std::string_view>()) {
                std::string step;
                append_to_pointer(step, lower_case(name));
                keys.insert(std::move(step));
            }
        }
        const Node* const converter = next.is_late_bound ? find_converter(next) : nullptr;
        for_each_part(converter != nullptr ? *converter : next, [&](const Node& part) {
            if (seen.insert(&part).second) {
                due.push_back(&part);
            }
        });
    }
    return keys;
}

} // namespace

bool holds_secret(const Node& type) {
    return !secret_keys_in(type).empty();
}

Error without_secrets(const Error& error, const Node& type) {
    const std::set<std::string> keys = secret_keys_in(type);
    const std::string& path = error.path;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find('/', start + 1), path.size());
        if (keys.contains(lower_case(path.substr(start, end - start)))) {
            return {error.code,
                    secret_reason(error.code),
                    path.substr(0, end),
                    {error.offset, error.line, error.column},
                    error.file};
        }
        start = end;
    }
    return error;
}

Error without_secret_in_key(const Error& error, const Node& type) {
    const std::string& path = error.path;
    const std::size_t start = path.rfind('/');
    const std::size_t slip = path.find_first_of(":= \t", start);
    if (error.code != ErrorCode::unknown_key || slip == std::string::npos ||
        !secret_keys_in(type).contains(lower_case(path.substr(start, slip - start)))) {
        return error;
    }
    return {error.code,
            "an unknown key goes on after the name of a secret, so it is not shown; in YAML, a "
            "colon and a blank end a key",
            path.substr(0, slip),
            {error.offset, error.line, error.column},
            error.file};
}

} // namespace jsonplug::detail
