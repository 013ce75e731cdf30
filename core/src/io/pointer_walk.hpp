#pragma once

#include "dynamic/pointer.hpp"
#include "io/pending_text.hpp"
#include "streams/text_source.hpp"
#include "json/syntax_errors.hpp"

#include <vector>

namespace jsonplug::detail {

/// Goes through the JSON around the array at a JSON Pointer, in bounded memory. It checks a small
/// value whole, and a large one child by child. Its functions throw an Error whose position counts
/// from the start of the pending text.
class PointerWalk {
public:
    PointerWalk(std::string_view pointer, PendingText& pending, TextSource& source,
                const ReadOptions& options, const Limits& limits)
        : pointer_(pointer), pending_(&pending), source_(&source), options_(options),
          limits_(limits) {}

    /// Up to the array's opening bracket.
    void go_to_array();
    /// From after its closing bracket.
    void go_to_end();

    /// The pointer of the value that the walk has come to.
    std::string path() const;

private:
    /// An open array or object.
    struct Level {
        char closer;
        std::size_t count = 0;
        /// The key or the index of its latest child.
        std::string step{};
    };

    bool has_more() { return source_->read_some(pending_->storage()); }
    char peek();
    std::optional<std::size_t> token_size(std::size_t most);
    std::string_view scalar();
    void open();
    bool next_child();
    void pass(char wanted, Expected expected);
    void pass_value();
    Value::Kind kind_of_value();
    [[noreturn]] void refuse(Expected expected);
    [[noreturn]] void refuse(const Error& error) const;

    Pointer pointer_;
    PendingText* pending_;
    TextSource* source_;
    ReadOptions options_;
    Limits limits_;
    std::vector<Level> levels_;
};

} // namespace jsonplug::detail
