#include "generate/schema_names.hpp"

#include <algorithm>
#include <ranges>

namespace jsonplug::generator {
namespace {

Words words_of_folder(const SchemaFile& file) {
    return words_of(file.path.parent_path().filename().string());
}

/// "lamp.bulb.schema.json" gives lamp and bulb.
Words words_of_file(const SchemaFile& file) {
    Words words = words_of(file.path.stem().string());
    if (!words.empty() && (words.back() == "schema" || words == Words{"index"})) {
        words.pop_back();
    }
    words = words.empty() ? words_of_title(file.root().text("title")) : words;
    return words.empty() ? words_of_folder(file) : words;
}

} // namespace

std::string name_of(const Schema& schema) {
    if (schema.pointer.empty()) {
        return type_name(words_of_file(*schema.file));
    }
    if (!schema.is_definition()) {
        return {};
    }
    const std::string name = schema.key();
    const bool is_fine = is_identifier(name) && name[0] >= 'A' && name[0] <= 'Z' &&
                         !is_reserved_in_namespace(name) && !may_be_macro(name);
    return is_fine ? name : type_name(words_of(name));
}

std::string free_name_of(const Schema& schema, const std::string& name, const Scope& taken) {
    if (!taken.has(name)) {
        return name;
    }
    const auto after = [&](const Words& words) {
        return words.empty() ? words : words + words_of(name);
    };
    for (const Words& words :
         {words_of_title(schema.text("title")),
          schema.pointer.empty() ? Words{} : after(words_of_file(*schema.file)),
          after(words_of_folder(*schema.file))}) {
        if (!words.empty() && !taken.has(type_name(words))) {
            return type_name(words);
        }
    }
    return name;
}

std::string label_of(const Schemas& schemas, const Value& value) {
    for (const Schema& schema : schemas | std::views::reverse) {
        static const Array none;
        const Value* const choices = schema.find("enum");
        const Array& listed = choices != nullptr && choices->is_array() ? choices->array() : none;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(listed, value) - listed.begin());
        // The lists that generators of OpenAPI clients and of forms put beside `enum`.
        for (const char* keyword : {"x-enum-varnames", "x-enumNames", "enumNames"}) {
            const Value* names = schema.find(keyword);
            if (names != nullptr && names->is_array() && index < names->size() &&
                (*names)[index].is_string()) {
                return (*names)[index].string();
            }
        }
        for (const char* keyword : {"title", "description"}) {
            const std::string text = schema.text(keyword);
            std::string start = text.substr(0, text.find_first_of(".,:;(\n"));
            if ((listed.size() == 1 || schema.find("const") != nullptr) &&
                !words_of_title(start).empty()) {
                return start;
            }
        }
    }
    return {};
}

std::string last_word_of_key(const Schema& schema) {
    std::vector<std::string> steps = steps_of(schema.pointer);
    while (!steps.empty() && (steps.back() == "items" || steps.back() == "additionalProperties")) {
        steps.pop_back();
    }
    const Words words = words_of(steps.empty() ? "" : steps.back());
    return words.empty() ? "" : words.back();
}

} // namespace jsonplug::generator
