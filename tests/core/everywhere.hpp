#pragma once

#include "support/catch.hpp"

#include <jsonplug/jsonplug.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Runs one case on every backend and overload, and fails the test unless they all agree.
namespace jsonplug::test {

using Serializer = std::shared_ptr<const JsonObjectSerializer>;

/// `builtin` first, then every plugin of the build.
std::vector<Serializer> load_all(Config config = {});
const std::vector<Serializer>& all_backends();
const JsonObjectSerializer& builtin();

struct Reading {
    ReadOptions options{};
    /// For the few inputs that a backend has a fair reason to decline.
    bool may_decline = false;
    const std::vector<Serializer>* backends = nullptr;
};

/// Objects are compared by the text that core writes for them, which shows every bit.
Result<std::shared_ptr<void>> read_everywhere(Type type, std::string_view text, const Reading& how);
/// Every writer's text must read back to the object, and only raw JSON may be declined. Answers
/// core's text.
Result<std::string> write_everywhere(Type type, const void* object);

template <class T> T read(std::string_view text, const Reading& how = {}) {
    return std::move(*static_cast<T*>(read_everywhere(type_of<T>(), text, how).value().get()));
}

template <class T> std::string write(const T& object) {
    return write_everywhere(type_of<T>(), &object).value();
}

template <class T> std::string rewrite(std::string_view text, const Reading& how = {}) {
    return write(read<T>(text, how));
}

/// "code path line:column", without the parts that are empty.
std::string summary(const Error& error);

template <class T> Error read_error(std::string_view text, const Reading& how = {}) {
    const auto result = read_everywhere(type_of<T>(), text, how);
    REQUIRE_FALSE(result.has_value());
    return result.error();
}

template <class T> std::string refusal(std::string_view text, const Reading& how = {}) {
    return summary(read_error<T>(text, how));
}

template <class T> std::string write_refusal(const T& object) {
    const auto result = write_everywhere(type_of<T>(), &object);
    REQUIRE_FALSE(result.has_value());
    return summary(result.error());
}

/// The Error that `work` throws.
template <class Work> Error thrown_by(Work work) {
    try {
        work();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("no Error was thrown");
}

} // namespace jsonplug::test
