#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace jsonplug::bench {

/// Code that does a workload without jsonplug. Its objects have the workload's type, and it
/// throws where it fails.
struct Baseline {
    struct Reader {
        virtual ~Reader() = default;
        virtual void read(const std::string& document, void* fresh_object) = 0;
        /// Reads each document into an object of its own, and drops that.
        virtual void read_all(std::span<const std::string> documents) = 0;
    };

    struct Writer {
        virtual ~Writer() = default;
        /// The text lasts until the next call.
        virtual std::string_view write(const void* object) = 0;
    };

    std::string name;
    /// The plugin that wraps the same library.
    std::string library;
    /// Where it does less than a plugin must.
    std::string caveat{};
    /// False lets its doubles be wrong in the last digits.
    bool exact_doubles = true;
    /// Either may be empty. Each call gives new parser state and buffers.
    std::function<std::unique_ptr<Reader>()> open_reader{};
    std::function<std::unique_ptr<Writer>()> open_writer{};
};

} // namespace jsonplug::bench
