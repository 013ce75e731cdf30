#pragma once

#include <jsonplug/abi/plugin.h>
#include <jsonplug/jsonplug.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Holds a backend against core's reference. Each check answers the first difference, or "".
namespace jsonplug::test {

/// The values of native's option `target` that this machine runs.
std::vector<std::string> native_targets();

/// Those, and "simdjson" if it is built.
std::vector<std::string> direct_backends();

/// White space that makes native read a document where it lies, rather than from a copy.
std::string read_in_place(std::string_view text);

class Differential {
public:
    /// `backend` is one of direct_backends().
    explicit Differential(const std::string& backend, const Limits& limits = {});

    const JsonObjectSerializer& tested() const { return *tested_; }
    const JsonObjectSerializer& reference() const { return *reference_; }

    /// Events, and a range of types.
    std::string check_all(std::string_view text, ReadOptions options = {}) const;

    /// The plugin's own events against those of reference_parse.
    std::string check_events(std::string_view text) const;

    /// Reads into a fresh object and into `old`, and writes the result. Since core quietly mends
    /// a wrong refusal, `stays_direct` also demands that core took over no valid byte.
    template <class T>
    std::string check_reading(std::string_view text, const T& old = T(), ReadOptions options = {},
                              bool stays_direct = true) const {
        T expected = T();
        T fresh = T();
        T warm = old;
        return check_reading(text, type_of<T>(), {&expected, &fresh, &warm}, options, stays_direct);
    }

    template <class T> std::string check_writing(const T& object) const {
        T read_back = T();
        return check_writing(type_of<T>(), &object, &read_back, true);
    }

private:
    struct Objects {
        void* expected;
        void* fresh;
        void* warm;
    };

    std::string check_reading(std::string_view text, Type type, Objects objects,
                              ReadOptions options, bool stays_direct) const;
    std::string check_writing(Type type, const void* object, void* read_back,
                              bool stays_direct) const;
    std::string outcome(const Result<void>& result, Type type, const void* object) const;
    bool was_helped(const Stats& before, bool stays_direct) const;

    bool is_native_;
    std::shared_ptr<const JsonObjectSerializer> tested_;
    std::shared_ptr<const JsonObjectSerializer> reference_;
    const jsonplug_plugin* plugin_;
    std::shared_ptr<void> state_;
};

} // namespace jsonplug::test
