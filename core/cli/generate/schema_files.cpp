#include "generate/schema_files.hpp"

#include "input_formats.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <sstream>

namespace jsonplug::generator {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned byte = 0;
        const char* digits = text.data() + i + 1;
        const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += is_escape ? static_cast<char>(byte) : text[i];
        i += is_escape ? 2 : 0;
    }
    return decoded;
}

std::string without_fragment(const std::string& address) {
    return address.substr(0, address.find('#'));
}

/// All up to the last slash, which is where a relative reference starts.
std::string base_of(const std::string& address) {
    return address.substr(0, address.rfind('/') + 1);
}

bool has_scheme(const std::string& address) {
    return address.find(':') < address.find('/');
}

/// The whole address for a reference without a fragment, by RFC 3986.
std::string whole_address(const std::string& base, const std::string& reference) {
    if (reference.empty() || has_scheme(reference)) {
        return reference.empty() ? base : reference;
    }
    const std::size_t host = base.find("//");
    if (reference.starts_with('/') && host != std::string::npos) {
        return base.substr(0, reference.starts_with("//") ? host : base.find('/', host + 2)) +
               reference;
    }
    std::vector<std::string> kept;
    std::istringstream steps(base_of(base) + reference + "/");
    for (std::string step; std::getline(steps, step, '/');) {
        if (step == ".." && !kept.empty() && kept.back() != "..") {
            kept.pop_back();
        } else if (step != ".") {
            kept.push_back(step);
        }
    }
    return boost::join(kept, "/");
}

const Value* member_of(const Value& value, std::string_view key) {
    return value.is_object() ? value.object().find(key) : nullptr;
}

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
}

Schema element(const Schema& list, std::size_t index) {
    return {&(*list.value)[index], list.file, list.pointer + "/" + std::to_string(index)};
}

/// A file that does not say is read like the one that refers to it.
void find_dialect(SchemaFile& file, const SchemaFile* from) {
    const Value* openapi = member_of(file.content, "openapi");
    const bool is_swagger = file.content.contains("swagger");
    const std::string draft = file.root().text("$schema");
    file.is_openapi = openapi != nullptr || is_swagger || (from != nullptr && from->is_openapi);
    file.ignores_keywords_beside_references =
        openapi != nullptr ? openapi->dump().find("3.0") <= 1
        : !draft.empty()
            ? draft.find("/draft-0") != std::string::npos
            : is_swagger || (from != nullptr && from->ignores_keywords_beside_references);
}

std::string id_of(const Schema& schema) {
    // That of the root says where the file is from, whatever stands beside it.
    const bool is_root = schema.pointer.empty();
    const bool is_draft_4 = schema.file->root().text("$schema").find("-04") != std::string::npos;
    const char* keyword = schema.value->contains("$id") || !(is_root || is_draft_4) ? "$id" : "id";
    const Value* id = is_root ? member_of(*schema.value, keyword) : schema.find(keyword);
    return id != nullptr && id->is_string() ? id->string() : "";
}

/// `has_names` is for an object whose keys are no keywords, as under `properties`.
void find_addresses(const Schema& schema, std::string base, bool has_names, SchemaFile& file) {
    for (std::size_t i = 0; schema.value->is_array() && i < schema.value->size(); ++i) {
        find_addresses(element(schema, i), base, false, file);
    }
    const std::string id = has_names ? "" : id_of(schema);
    if (schema.pointer.empty() || !without_fragment(id).empty()) {
        base = file.bases[schema.pointer] = whole_address(base, without_fragment(id));
        file.by_address.emplace(base, schema);
    }
    if (!schema.value->is_object()) {
        return;
    }
    for (const std::string& anchor :
         {id.substr(without_fragment(id).size()), "#" + schema.text("$anchor"),
          "#" + schema.text("$dynamicAnchor")}) {
        if (anchor.size() > 1) {
            file.by_address.emplace(base + anchor, schema);
        }
    }
    for (const auto& [key, value] : schema.value->object()) {
        if (value.is_structured() &&
            (has_names || !is_among(key, {"const", "enum", "default", "example", "examples"}))) {
            const bool holds_names = is_among(
                key, {"properties", "patternProperties", "$defs", "definitions", "schemas"});
            find_addresses(schema / key, base, holds_names && !has_names, file);
        }
    }
}

std::optional<Schema> at_pointer(Schema schema, const std::string& pointer) {
    for (const std::string& step : steps_of(pointer)) {
        std::size_t index = SIZE_MAX;
        const char* end = step.data() + step.size();
        if (schema.value->contains(step)) {
            schema = schema / step;
        } else if (schema.value->is_array() &&
                   std::from_chars(step.data(), end, index).ptr == end &&
                   index < schema.value->size()) {
            schema = element(schema, index);
        } else {
            return std::nullopt;
        }
    }
    return schema;
}

/// The pointer and the address of the innermost schema with an `$id` that holds this one.
const auto& resource_of(const Schema& schema) {
    const auto& bases = schema.file->bases;
    std::string pointer = schema.pointer;
    while (!bases.contains(pointer)) {
        pointer.erase(pointer.rfind('/'));
    }
    return *bases.find(pointer);
}

/// Files that were pasted together often keep an `$id` that no longer means anything. So what is
/// not in the resource is looked for from its file's root.
std::optional<Schema> at_fragment(const Schema& resource, const std::string& fragment) {
    for (const Schema& start : {resource, resource.file->root()}) {
        const auto& anchors = start.file->by_address;
        if (fragment.empty() || fragment.starts_with('/')) {
            if (auto target = at_pointer(start, fragment)) {
                return target;
            }
        } else if (const auto anchor = anchors.find(resource_of(start).second + "#" + fragment);
                   anchor != anchors.end()) {
            return anchor->second;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<std::string> steps_of(const std::string& pointer) {
    std::vector<std::string> steps;
    std::istringstream text(pointer.empty() ? "" : pointer.substr(1) + "/");
    for (std::string step; std::getline(text, step, '/');) {
        boost::replace_all(step, "~1", "/");
        boost::replace_all(step, "~0", "~");
        steps.push_back(step);
    }
    return steps;
}

const Value* Schema::find(std::string_view keyword) const {
    // These can only make a type take more, or explain it.
    const bool is_overridden =
        file->ignores_keywords_beside_references && value->contains("$ref") &&
        !is_among(keyword, {"$ref", "$schema", "$defs", "definitions", "title", "description",
                            "default", "nullable", "readOnly", "writeOnly"});
    return is_overridden ? nullptr : member_of(*value, keyword);
}

bool Schema::is_set(std::string_view keyword) const {
    return find(keyword) != nullptr && *find(keyword) == true;
}

std::string Schema::text(std::string_view keyword) const {
    const Value* found = find(keyword);
    return found != nullptr && found->is_string() ? found->string() : "";
}

Schema Schema::operator/(std::string_view key) const {
    std::string step(key);
    boost::replace_all(step, "~", "~0");
    boost::replace_all(step, "/", "~1");
    return {member_of(*value, key), file, pointer + "/" + step};
}

std::vector<Schema> Schema::list(std::string_view keyword) const {
    std::vector<Schema> schemas;
    if (find(keyword) != nullptr) {
        const Schema all = *this / keyword;
        if (!all.value->is_array()) {
            all.refuse("expected an array");
        }
        for (std::size_t i = 0; i < all.value->size(); ++i) {
            schemas.push_back(element(all, i));
        }
    }
    return schemas;
}

std::vector<std::pair<std::string, Schema>> Schema::members(std::string_view keyword) const {
    std::vector<std::pair<std::string, Schema>> schemas;
    if (find(keyword) != nullptr) {
        const Schema all = *this / keyword;
        if (!all.value->is_object()) {
            all.refuse("expected an object");
        }
        for (const Member& member : all.value->object()) {
            schemas.emplace_back(member.key, all / member.key);
        }
    }
    return schemas;
}

std::string Schema::key() const {
    return pointer.empty() ? "" : steps_of(pointer.substr(pointer.rfind('/'))).front();
}

bool Schema::is_definition() const {
    const std::string_view holder = std::string_view(pointer).substr(0, pointer.rfind('/'));
    return !holder.ends_with("/properties/schemas") &&
           (holder.ends_with("/$defs") || holder.ends_with("/definitions") ||
            holder.ends_with("/schemas"));
}

std::string Schema::place() const {
    return file->path.string() + "#" + pointer;
}

void Schema::refuse(const std::string& reason) const {
    throw Error(ErrorCode::invalid_value, "not a valid JSON Schema: " + reason, pointer, {},
                file->path.string());
}

std::vector<Schema> SchemaFile::definitions() const {
    std::vector<Schema> all;
    const auto add = [&](const Schema& holder, const char* keyword) {
        for (auto& [key, schema] : holder.members(keyword)) {
            all.push_back(std::move(schema));
        }
    };
    add(root(), "$defs");
    add(root(), "definitions");
    if (root().find("components") != nullptr) {
        add(root() / "components", "schemas");
    }
    return all;
}

Schema SchemaFiles::open(const std::string& argument) {
    std::error_code ignored;
    // The name of a file or a folder may have a # too.
    const std::size_t hash =
        exists(detail::path_from_utf8(argument), ignored) ? std::string::npos : argument.rfind('#');
    const SchemaFile& file = open(detail::path_from_utf8(argument.substr(0, hash)), nullptr);
    const std::string fragment = hash == std::string::npos ? "" : argument.substr(hash + 1);
    for (const std::string& spelling : {fragment, percent_decoded(fragment)}) {
        if (const auto schema = at_fragment(file.root(), spelling)) {
            return *schema;
        }
    }
    throw Error(ErrorCode::invalid_value, "there is nothing at \"#" + fragment + "\"")
        .in_file(file.path.string());
}

const SchemaFile& SchemaFiles::open(const fs::path& path, const SchemaFile* from) {
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(path, ignored);
    const fs::path& key = real.empty() ? path : real;
    if (const auto found = files_.find(key); found != files_.end()) {
        return found->second;
    }
    const fs::path name = path == "-" ? "<stdin>" : path;
    const auto format = cli::format_of(path, from == nullptr ? format_ : "", config_);
    const auto reader = format ? format : cli::load_builtin(config_);
    auto content = path != "-" ? reader->try_read_file<Value>(path)
                   : format    ? reader->try_deserialize<Value>(std::cin)
                            : reader->try_deserialize<Value>(read_text(std::cin, config_.limits));
    if (!content) {
        throw content.error().in_file(name.string());
    }
    SchemaFile& file = files_.emplace(key, SchemaFile{name, std::move(*content)}).first->second;
    find_dialect(file, from);
    find_addresses(file.root(), "", false, file);
    return file;
}

std::optional<Schema> SchemaFiles::find_resource(const SchemaFile& from, const std::string& written,
                                                 const std::string& address) {
    if (const auto inner = from.by_address.find(address); inner != from.by_address.end()) {
        return inner->second;
    }
    const auto beside = [&](const std::string& name) -> const SchemaFile* {
        std::error_code ignored;
        const fs::path path = detail::path_from_utf8(percent_decoded(name));
        const fs::path whole = (from.path.parent_path() / path).lexically_normal();
        const bool is_there = path.is_relative() && is_regular_file(whole, ignored);
        return is_there && !has_scheme(name) ? &open(whole, &from) : nullptr;
    };
    const std::string own_base = base_of(from.bases.at(""));
    const bool shares_base = address.starts_with(own_base);
    if (const SchemaFile* file = beside(shares_base ? address.substr(own_base.size()) : written)) {
        return file->root();
    }
    // Some sets count from their top folder, and say so in their ids.
    if (const SchemaFile* file = beside("../" + written); file && file->bases.at("") == written) {
        return file->root();
    }
    if (!has_scheme(address) && !address.starts_with('/')) {
        return std::nullopt;
    }
    for (const auto& [path, file] : files_) {
        if (const auto other = file.by_address.find(address); other != file.by_address.end()) {
            return other->second;
        }
    }
    // A copy of what the address names, unless it says that it is something else.
    const SchemaFile* copy = beside(address.substr(base_of(address).size()));
    const std::string id = copy != nullptr ? copy->bases.at("") : "";
    const bool is_copy = copy != nullptr && copy != &from &&
                         (id.ends_with(address) || (has_scheme(written) && address.ends_with(id)));
    return is_copy ? std::optional(copy->root()) : std::nullopt;
}

std::optional<Schema> SchemaFiles::follow(const Schema& from, const std::string& reference) {
    const std::string written = without_fragment(reference);
    const auto& [pointer, base] = resource_of(from);
    const auto resource = written.empty()
                              ? at_pointer(from.file->root(), pointer)
                              : find_resource(*from.file, written, whole_address(base, written));
    if (!resource) {
        return std::nullopt;
    }
    auto target = at_fragment(*resource, percent_decoded(reference.substr(
                                             std::min(written.size() + 1, reference.size()))));
    if (!target) {
        from.refuse("the reference \"" + reference + "\" leads nowhere");
    }
    return target;
}

} // namespace jsonplug::generator
