#include "generate/schema_reader.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>

namespace jsonplug::generator {
namespace {

constexpr int most_steps_to_a_base = 100;

} // namespace

std::optional<Schema> SchemaReader::target_of(const Schema& schema) {
    if (schema.find("$ref") == nullptr) {
        return std::nullopt;
    }
    const Schema reference = schema / "$ref";
    if (!reference.value->is_string()) {
        reference.refuse("expected a string");
    }
    return files_.follow(reference, reference.value->string());
}

void SchemaReader::expand(const Schema& schema, Schemas& all, int depth) {
    if (!schema.value->is_object() && !schema.value->is_bool()) {
        schema.refuse("expected an object or a boolean");
    }
    if (std::ranges::count(all, schema.value, &Schema::value) > 0) {
        return;
    }
    if (depth > most_steps_to_a_base) {
        throw Error(ErrorCode::too_deep,
                    "more than " + std::to_string(most_steps_to_a_base) +
                        " steps of $ref and allOf follow one another, which is the limit",
                    schema.pointer, {}, schema.file->path.string());
    }
    const auto place = std::ssize(all);
    all.push_back(schema);
    if (const auto target = target_of(schema)) {
        expand(*target, all, depth + 1);
    } else if (schema.find("$ref") != nullptr) {
        note(schema, "\"" + schema.text("$ref") +
                         "\" is not a file beside the schema, or has another $id there, and "
                         "nothing is downloaded; what it stands for is kept as jsonplug::Value");
        unresolved_.insert(schema.value);
    }
    if (has_overridden_content(schema)) {
        note(schema, "the keywords beside \"$ref\" are ignored, as the schema's draft demands");
    }
    for (const Schema& part : schema.list("allOf")) {
        expand(part, all, depth + 1);
    }
    std::rotate(all.begin() + place, all.begin() + place + 1, all.end());
}

Schemas SchemaReader::expanded(const Schemas& schemas) {
    Schemas all;
    for (const Schema& schema : schemas) {
        expand(schema, all);
    }
    return all;
}

Identity SchemaReader::identity_of(const Schemas& all, const Made& made) {
    Identity identity{stated_kinds(all), {}};
    const bool has_discriminator = with_keyword(all, "discriminator") != nullptr;
    for (const Schema& schema : all) {
        // Its name sets a subtype apart, even if it adds nothing.
        const bool is_subtype =
            has_discriminator && schema.is_definition() && schema.find("allOf") != nullptr;
        if (has_own_content(schema) || is_subtype || unresolved_.contains(schema.value)) {
            identity.second.insert(schema.value);
        }
        for (const char* keyword : {"oneOf", "anyOf"}) {
            const Value* branches = schema.find(keyword);
            if (branches != nullptr && !made.contains(branches) &&
                !is_chosen_already(all, schema.list(keyword))) {
                identity.second.insert(branches);
            }
        }
    }
    return identity;
}

bool SchemaReader::lacks_a_file(const Schemas& all) const {
    return std::ranges::any_of(
        all, [&](const Schema& schema) { return unresolved_.contains(schema.value); });
}

bool SchemaReader::is_chosen_already(const Schemas& all, const Schemas& branches) {
    return std::ranges::any_of(branches, [&](const Schema& branch) {
        const auto target = target_of(branch);
        return target && (has_own_content(*target) || target->find("allOf") != nullptr) &&
               std::ranges::count(all, target->value, &Schema::value) > 0;
    });
}

bool SchemaReader::changes_type(const Schemas& all, const Schemas& branches) {
    const Schemas inside = expanded(branches);
    const unsigned kinds = stated_kinds(all);
    return lacks_a_file(inside) || std::ranges::any_of(inside, [&](const Schema& each) {
               return has_choice(each) || each.find("enum") != nullptr ||
                      each.find("const") != nullptr || implied_kinds({each}) != all_kinds ||
                      (kinds & ~stated_kinds({each})) != 0;
           });
}

void SchemaReader::note_unchecked(const Schemas& all) {
    for (const char* keyword :
         {"pattern", "multipleOf", "uniqueItems", "contains", "propertyNames", "not", "if",
          "dependencies", "dependentRequired", "dependentSchemas", "patternProperties",
          "unevaluatedItems", "$dynamicRef", "$recursiveRef"}) {
        const Schema* schema = with_keyword(all, keyword);
        if (schema != nullptr && *schema->find(keyword) != false) {
            const bool says_nothing_else = !listed_values(all) && stated_kinds(all) == all_kinds &&
                                           implied_kinds(all) == all_kinds &&
                                           std::ranges::none_of(all, has_choice);
            note(*schema, "\"" + std::string(keyword) + "\" has no rule, and is not checked" +
                              (says_nothing_else ? "; the type is jsonplug::Value" : ""));
        }
    }
}

} // namespace jsonplug::generator
