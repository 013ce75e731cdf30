#pragma once

#include <jsonplug/config.hpp>
#include <jsonplug/value.hpp>

#include <filesystem>
#include <map>

namespace jsonplug::generator {

struct SchemaFile;

/// The keys and indexes of a JSON Pointer.
std::vector<std::string> steps_of(const std::string& pointer);

/// A schema, or a schema inside another.
struct Schema {
    /// Nothing for `true` and `false`, for a missing keyword, and for one that `$ref` overrides.
    const Value* find(std::string_view keyword) const;
    /// Empty unless the keyword has a string.
    std::string text(std::string_view keyword) const;
    bool is_set(std::string_view keyword) const;
    /// The keyword must be there.
    Schema operator/(std::string_view key) const;
    /// The schemas in the keyword's list. Throws Error if it has something else.
    std::vector<Schema> list(std::string_view keyword) const;
    /// The keys of the keyword's object, with their schemas. Throws Error likewise.
    std::vector<std::pair<std::string, Schema>> members(std::string_view keyword) const;

    /// The key or index that it stands under.
    std::string key() const;
    bool is_definition() const;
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
    /// The entries of `$defs`, `definitions` and `components/schemas`.
    std::vector<Schema> definitions() const;

    std::filesystem::path path;
    Value content;
    /// It describes an API, or belongs to such a description.
    bool is_openapi = false;
    /// So it is up to draft 7, and in OpenAPI before 3.1.
    bool ignores_keywords_beside_references = false;
    /// The schemas that have an `$id` or an `$anchor`, by their whole address.
    std::map<std::string, Schema> by_address{};
    /// The addresses of the root and of the schemas with an `$id`, by their pointers.
    std::map<std::string, std::string> bases{};
};

/// Reads schema files as references lead to them. It never uses the network.
class SchemaFiles {
public:
    /// The config must outlive it. `format` is that of `--from`, or empty.
    SchemaFiles(const Config& config, std::string format)
        : config_(config), format_(std::move(format)) {}

    /// FILE or FILE#POINTER, where "-" is standard input. Throws Error.
    Schema open(const std::string& argument);
    /// The target of a reference that stands in `from`, or nothing if that is in a file that is
    /// not here. Throws Error if the file has no such place.
    std::optional<Schema> follow(const Schema& from, const std::string& reference);

private:
    const SchemaFile& open(const std::filesystem::path& path, const SchemaFile* from);
    std::optional<Schema> find_resource(const SchemaFile& from, const std::string& written,
                                        const std::string& address);

    const Config& config_;
    std::string format_;
    std::map<std::filesystem::path, SchemaFile> files_;
};

} // namespace jsonplug::generator
