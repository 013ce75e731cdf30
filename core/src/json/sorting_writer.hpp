#pragma once

#include "json/text_writer.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// Core's writer for `sort_keys` and `canonical`. It writes the members as they come, and notes in
/// which order the parts of that text are to go out. So no byte moves twice, however deep it lies.
///
/// It has the methods of EventSink, and throws ConversionError for what has no canonical form.
class SortingWriter {
public:
    explicit SortingWriter(const WriteOptions& options)
        : canonical_(options.canonical), writer_(output_, options) {}

    bool null() { return writer_.null(); }
    bool boolean(bool value) { return writer_.boolean(value); }
    bool int64(std::int64_t value);
    bool uint64(std::uint64_t value);
    bool real(double value);
    /// For the numbers of raw JSON in canonical text.
    bool number(std::string_view text);
    bool string(std::string_view text) { return writer_.string(text); }
    bool key(std::string_view text);
    bool raw(std::string_view text);
    bool begin_array() { return writer_.begin_array(); }
    bool end_array() { return writer_.end_array(); }
    bool begin_object();
    bool end_object();

    /// Writes out the finished document.
    void copy_to(jsonplug_output& target) const;

private:
    /// The text from `begin` up to the begin of the following entry in `parts_`.
    struct Part {
        std::size_t begin;
        /// The index of the part that goes out after this one.
        std::size_t next;
    };

    /// Its text starts with the brace or comma before it, and is a chain of parts.
    struct Member {
        std::string key;
        std::size_t first_part;
        std::size_t last_part;
    };

    std::size_t start_part(std::size_t begin);
    void sort_members(std::size_t first);

    bool canonical_;
    std::string text_;
    StringOutput output_{text_};
    TextWriter writer_;
    std::vector<Part> parts_{{0, 1}};
    /// The members of all open objects, and the index at which each object's own start.
    std::vector<Member> members_;
    std::vector<std::size_t> objects_;
};

} // namespace jsonplug::detail
