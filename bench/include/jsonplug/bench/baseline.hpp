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
    /// A parser, with whatever it keeps between documents.
    struct Reader {
        virtual ~Reader() = default;
        /// Reads one document into a newly constructed object.
        virtual void read(const std::string& document, void* fresh_object) = 0;
        /// Reads each document into an object of its own, and drops that.
        virtual void read_all(std::span<const std::string> documents) = 0;
    };

    /// A writer, with whatever it keeps between documents.
    struct Writer {
        virtual ~Writer() = default;
        /// The text lasts until the next call.
        virtual std::string_view write(const void* object) = 0;
        /// Writes each object. A writer is given the same ones each time.
        virtual void write_all(std::span<const void* const> objects) {
            for (const void* object : objects) {
                write(object);
            }
        }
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
    /// It times only the library's own tree, and fills no object. It may reorder keys and round
    /// numbers, and where it fails it is left out with a note.
    bool is_tree_only = false;
    /// Its tree lives in memory that it keeps, so it also competes at reading into a kept object.
    bool reuses_tree = false;
};

} // namespace jsonplug::bench
