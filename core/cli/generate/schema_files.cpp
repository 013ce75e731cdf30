#include "generate/schema_files.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <boost/algorithm/string/replace.hpp>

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

std::string id_of(const SchemaFile& file) {
    const Schema root = file.root();
    return without_fragment(root.text(root.find("$id") != nullptr ? "$id" : "id"));
}

/// All up to the last slash, which is where a relative reference starts.
std::string base_of(const std::string& address) {
    return address.substr(0, address.rfind('/') + 1);
}

Schema element(const Schema& list, std::size_t index) {
    return {&(*list.value)[index], list.file, list.pointer + "/" + std::to_string(index)};
}

void find_anchors(const Schema& schema, SchemaFile& file) {
    if (schema.value->is_array()) {
        for (std::size_t i = 0; i < schema.value->size(); ++i) {
            find_anchors(element(schema, i), file);
        }
    } else if (schema.value->is_object()) {
        for (const auto& [key, value] : schema.value->object()) {
            if (value.is_string() &&
                (key == "$id" || key == "$anchor" || key == "$dynamicAnchor")) {
                file.anchors.emplace((key == "$id" ? "" : "#") + value.string(), schema);
            }
            find_anchors(schema / key, file);
        }
    }
}

std::optional<Schema> at_pointer(Schema schema, const std::string& pointer) {
    std::istringstream steps(pointer.empty() ? "" : pointer.substr(1) + "/");
    for (std::string step; std::getline(steps, step, '/');) {
        boost::replace_all(step, "~1", "/");
        boost::replace_all(step, "~0", "~");
        std::size_t index = SIZE_MAX;
        const char* end = step.data() + step.size();
        if (schema.find(step) != nullptr) {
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

/// The innermost schema with an `$id` that holds this one: where its "#/..." references start.
Schema resource_of(const Schema& schema) {
    Schema resource = schema.file->root();
    for (const auto& [id, other] : schema.file->anchors) {
        if (!id.starts_with('#') && other.pointer.size() > resource.pointer.size() &&
            (schema.pointer + "/").starts_with(other.pointer + "/")) {
            resource = other;
        }
    }
    return resource;
}

} // namespace

const Value* Schema::find(std::string_view keyword) const {
    return value->is_object() ? value->object().find(keyword) : nullptr;
}

std::string Schema::text(std::string_view keyword) const {
    const Value* found = find(keyword);
    return found != nullptr && found->is_string() ? found->string() : "";
}

Schema Schema::operator/(std::string_view key) const {
    std::string step(key);
    boost::replace_all(step, "~", "~0");
    boost::replace_all(step, "/", "~1");
    return {find(key), file, pointer + "/" + step};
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

std::string Schema::place() const {
    return file->path.string() + "#" + pointer;
}

void Schema::refuse(const std::string& reason) const {
    throw Error(ErrorCode::invalid_value, "not a valid JSON Schema: " + reason, pointer, {},
                file->path.string());
}

const SchemaFile& SchemaFiles::open(const fs::path& path) {
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(path, ignored);
    const fs::path& key = real.empty() ? path : real;
    if (const auto found = files_.find(key); found != files_.end()) {
        return found->second;
    }
    const fs::path name = path == "-" ? "<stdin>" : path;
    auto content = path == "-" ? json_.try_deserialize<Value>(read_text(std::cin, json_.limits()))
                               : json_.try_read_file<Value>(path);
    if (!content) {
        throw content.error().in_file(name.string());
    }
    SchemaFile& file = files_.emplace(key, SchemaFile{name, std::move(*content)}).first->second;
    find_anchors(file.root(), file);
    return file;
}

const SchemaFile* SchemaFiles::find_file(const SchemaFile& from, const std::string& address) {
    const auto open_if_there = [&](const fs::path& path) {
        std::error_code ignored;
        return is_regular_file(path, ignored) ? &open(path.lexically_normal()) : nullptr;
    };
    const fs::path folder = from.path.parent_path();
    const std::string own_base = base_of(id_of(from));
    const bool is_beside = !own_base.empty() && address.starts_with(own_base);
    const fs::path path = detail::path_from_utf8(
        percent_decoded(is_beside ? address.substr(own_base.size()) : address));
    if (path.is_relative() && path.string().find(':') == std::string::npos) {
        if (const SchemaFile* file = open_if_there(folder / path)) {
            return file;
        }
        // Some sets count from their top folder, and say so in their ids.
        const SchemaFile* file = open_if_there(folder / ".." / path);
        return file != nullptr && id_of(*file) == address ? file : nullptr;
    }
    // A copy of what the address names.
    const SchemaFile* file = open_if_there(folder / path.filename());
    return file != nullptr && id_of(*file).ends_with(address) ? file : nullptr;
}

std::optional<Schema> SchemaFiles::follow(const Schema& schema) {
    if (!schema.find("$ref")->is_string()) {
        (schema / "$ref").refuse("expected a string");
    }
    const std::string reference = schema.text("$ref");
    const std::string address = without_fragment(reference);
    const std::string fragment =
        percent_decoded(reference.substr(std::min(address.size() + 1, reference.size())));

    const auto& anchors = schema.file->anchors;
    const std::string own_id = id_of(*schema.file);
    Schema start = resource_of(schema);
    if (!address.empty()) {
        auto inner = anchors.find(address);
        inner = inner != anchors.end() ? inner : anchors.find(base_of(own_id) + address);
        if (address == own_id) {
            start = schema.file->root();
        } else if (inner != anchors.end()) {
            start = inner->second;
        } else if (const SchemaFile* file = find_file(*schema.file, address)) {
            start = file->root();
        } else {
            return std::nullopt;
        }
    }
    if (fragment.empty() || fragment.starts_with('/')) {
        // Files that were pasted together often keep an `$id` that no longer means anything.
        for (const Schema& base : {start, start.file->root()}) {
            if (auto target = at_pointer(base, fragment)) {
                return target;
            }
        }
    } else if (const auto anchor = start.file->anchors.find("#" + fragment);
               anchor != start.file->anchors.end()) {
        return anchor->second;
    }
    (schema / "$ref").refuse("the reference \"" + reference + "\" leads nowhere");
}

} // namespace jsonplug::generator
