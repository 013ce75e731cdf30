#pragma once

#include <jsonplug/value.hpp>

#include <map>
#include <random>

namespace jsonplug::test {

/// Makes random documents, and writes them as people do: in mixed styles, and with comments.
class CommentedFiles {
public:
    explicit CommentedFiles(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    Value scalar();
    Value value(int depth);
    Value object(int depth);

    /// `extension` is json, yaml or toml.
    std::string written(const std::string& extension, const Value& root);

    /// Where the latest text has each scalar, by its JSON Pointer.
    std::map<std::string, std::pair<std::size_t, std::size_t>> spans;
    /// The comments of the latest text, with the pointer of the value that they stand in.
    std::vector<std::pair<std::string, std::string>> comments;

private:
    void end_line(const std::string& pointer, std::size_t indent = 0);
    void add_scalar(const Value& value, const std::string& pointer);
    void add_bracketed(const Value& value, const std::string& pointer, std::size_t indent,
                       bool may_break);
    void add_block(const Value& value, const std::string& pointer, std::size_t indent);
    void add_dotted(const std::string& key, const Value& value, const std::string& pointer);
    void add_table(const Value& table, const std::string& pointer, const std::string& name);

    std::mt19937 random_;
    std::string extension_;
    std::string line_break_;
    std::string text_;
};

} // namespace jsonplug::test
