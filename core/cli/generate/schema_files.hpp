#pragma once

#include <jsonplug/serializer.hpp>
#include <jsonplug/value.hpp>

#include <filesystem>
#include <map>

namespace jsonplug::generator {

struct SchemaFile;

/// A schema, or a schema inside another.
struct Schema {
    /// Nothing for `true` and `false`, and for a missing keyword.
    const Value* find(std::string_view keyword) const;
    /// Empty unless the keyword has a string.
    std::string text(std::string_view keyword) const;
    /// The keyword must be there.
    Schema operator/(std::string_view key) const;
    /// The schemas in the keyword's list. Throws Error if it has something else.
    std::vector<Schema> list(std::string_view keyword) const;
    /// The keys of the keyword's object, with their schemas. Throws Error likewise.
    std::vector<std::pair<std::string, Schema>> members(std::string_view keyword) const;
    /// FILE#POINTER
    std::string place() const;
    /// Throws the Error for a schema that is not valid.
    [[noreturn]] void refuse(const std::string& reason) const;

    const Value* value;
    const SchemaFile* file;
    std::string pointer;
};

struct SchemaFile {
    Schema root() const { return {&content, this, ""}; }

    std::filesystem::path path;
    Value content;
    /// The schemas that have an `$id` or an `$anchor`, by the reference that names them.
    std::map<std::string, Schema> anchors{};
};

/// Reads schema files as references lead to them. It never uses the network.
class SchemaFiles {
public:
    explicit SchemaFiles(const JsonObjectSerializer& json) : json_(json) {}

    /// "-" is standard input. Throws Error.
    const SchemaFile& open(const std::filesystem::path& path);
    /// The target of the schema's `$ref`, or nothing if that is in a file that is not here.
    /// Throws Error if the file has no such place.
    std::optional<Schema> follow(const Schema& schema);

private:
    const SchemaFile* find_file(const SchemaFile& from, const std::string& address);

    const JsonObjectSerializer& json_;
    std::map<std::filesystem::path, SchemaFile> files_;
};

} // namespace jsonplug::generator
