#include "generate/schema.hpp"

#include "generate/identifiers.hpp"
#include "generate/schema_reader.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace jsonplug::generator {
namespace {

/// Each `oneOf` or `anyOf` beside another multiplies the alternatives.
constexpr std::size_t most_combinations = 512;
constexpr int deepest_schema = 400;

/// The type's name for a definition or a file. Empty for any other place.
std::string name_of(const Schema& schema) {
    const std::size_t slash = schema.pointer.rfind('/');
    const std::string_view holder = std::string_view(schema.pointer).substr(0, slash);
    std::string name = schema.pointer.substr(slash + 1);
    if (schema.pointer.empty()) {
        name = schema.file->path.filename().string();
        name.erase(std::min(name.find('.', 1), name.size()));
    } else if (!holder.ends_with("/$defs") && !holder.ends_with("/definitions") &&
               !holder.ends_with("/schemas")) {
        return {};
    }
    boost::replace_all(name, "~0", " ");
    boost::replace_all(name, "~1", " ");
    const bool is_fine = is_identifier(name) && name[0] >= 'A' && name[0] <= 'Z' &&
                         !is_reserved_in_namespace(name) && !may_be_macro(name);
    return is_fine ? name : type_name(words_of(name));
}

/// Whether it says more than a title or a list of definitions would.
bool has_content(const Schema& schema) {
    return has_own_content(schema) || has_choice(schema) || schema.find("$ref") != nullptr ||
           schema.find("allOf") != nullptr;
}

bool is_int64(const Value& value) {
    return std::holds_alternative<std::int64_t>(value.storage());
}

class Translator {
public:
    Translator(const JsonObjectSerializer& json, Model& model) : reader_(json), model_(model) {}

    void add_files(const std::vector<std::string>& paths, const std::string& root_name) {
        for (const std::string& path : paths) {
            const Schema root = reader_.open(detail::path_from_utf8(path)).root();
            auto definitions = root.members("$defs");
            std::ranges::move(root.members("definitions"), std::back_inserter(definitions));
            if (has_content(root) || definitions.empty()) {
                const bool is_first = &path == paths.data();
                definition(root, is_first && !root_name.empty() ? root_name : name_of(root));
            }
            for (const auto& [key, schema] : definitions) {
                definition(schema, name_of(schema));
            }
        }
        // Definitions wait their turn, so that a long chain of references needs no deep recursion.
        for (std::size_t next = 0; next < waiting_.size();) {
            const auto [schema, alias] = waiting_[next++];
            alias->parts = {translate({schema})};
        }
        settle_names();
        model_.notes = reader_.notes();
    }

private:
    Shape* definition(const Schema& schema, const std::string& name) {
        Shape*& alias = definitions_[schema.value];
        if (alias == nullptr) {
            alias = model_.add_root(name, nullptr);
            alias->description = schema.text("description");
            waiting_.emplace_back(schema, alias);
        }
        return alias;
    }

    /// Where definitions come to the same type, the one that spells it out gives the name.
    void settle_names() {
        std::multimap<std::size_t, Shape*> by_directness;
        for (const auto& [schema, alias] : waiting_) {
            by_directness.emplace(reader_.expanded({schema}).size(), alias);
        }
        for (const auto& [distance, alias] : by_directness) {
            Shape& target = *alias->parts[0];
            const bool is_struct = target.kind == Kind::record && target.given_name.empty();
            if (is_struct || target.given_name == alias->given_name) {
                target.given_name = std::exchange(alias->given_name, {});
            }
        }
    }

    /// The definition that these schemas do no more than refer to.
    Shape* find_sole_reference(const Schemas& schemas, const Schemas& all, const Made& made) {
        for (const Schema& schema : all | std::views::reverse) {
            const auto target = reader_.target_of(schema);
            if (target && !name_of(*target).empty()) {
                const bool is_all = reader_.identity_of(reader_.expanded({*target}), {}) ==
                                    reader_.identity_of(all, made);
                const bool is_itself = schemas.size() == 1 && target->value == schemas[0].value;
                return is_all && !is_itself ? definition(*target, name_of(*target)) : nullptr;
            }
        }
        return nullptr;
    }

    Shape* translate(const Schemas& schemas, const Made& made = {}, std::size_t combinations = 1) {
        const Schemas all = reader_.expanded(schemas);
        reader_.note_unchecked(all);
        if (Shape* reference = find_sole_reference(schemas, all, made)) {
            return reference;
        }
        const Identity identity = reader_.identity_of(all, made);
        if (const auto known = shapes_.find(identity); known != shapes_.end()) {
            return known->second;
        }
        Shape* shape = model_.add(Kind::any);
        if (!identity.second.empty()) {
            shapes_.emplace(identity, shape);
        }
        if (reader_.lacks_a_file(all)) {
            return shape;
        }
        if (++depth_ > deepest_schema && !all.empty()) {
            reader_.note(all.back(), "this is nested too deeply, and becomes jsonplug::Value");
        } else if (!fill_choice(*shape, all, made, combinations)) {
            fill(*shape, all);
        }
        --depth_;
        if (!all.empty() && shape->kind != Kind::alias) {
            shape->title = schemas.back().text("title");
        }
        return shape;
    }

    /// Takes the first `oneOf` or `anyOf` that is still open. What stands beside it goes into each
    /// alternative.
    bool fill_choice(Shape& shape, const Schemas& all, Made made, std::size_t combinations) {
        for (const Schema& schema : all) {
            for (const char* keyword : {"oneOf", "anyOf"}) {
                if (schema.find(keyword) == nullptr || !made.insert(schema.find(keyword)).second) {
                    continue;
                }
                const Schemas branches = schema.list(keyword);
                if (reader_.is_chosen_already(all, branches)) {
                    continue;
                }
                if (!reader_.changes_type(all, branches)) {
                    reader_.note(schema, "\"" + std::string(keyword) +
                                             "\" only adds conditions here, which are not checked");
                    continue;
                }
                if (combinations > 1 && combinations * branches.size() > most_combinations) {
                    reader_.note(schema,
                                 "there are too many combinations; the type is jsonplug::Value");
                    return true;
                }
                shape.kind = Kind::choice;
                for (const Schema& branch : branches) {
                    Schemas both = all;
                    both.push_back(branch);
                    shape.parts.push_back(translate(both, made, combinations * branches.size()));
                }
                return true;
            }
        }
        return false;
    }

    void fill(Shape& shape, const Schemas& all) {
        unsigned kinds = stated_kinds(all);
        std::vector<Shape*> parts;
        if (const auto values = listed_values(all)) {
            parts = listed_parts(all, *values, kinds);
        } else {
            const bool is_stated = with_keyword(all, "type") != nullptr;
            kinds &= is_stated ? all_kinds : implied_kinds(all);
            if (kinds == all_kinds && implied_kinds(all) == all_kinds) {
                return;
            }
            parts = parts_by_kind(all, kinds);
        }
        if (kinds == is_object && parts.empty()) {
            fill_object(shape, all);
            return;
        }
        shape.kind = Kind::choice;
        shape.parts = std::move(parts);
        if (shape.parts.size() == 1) {
            shape.parts[0]->title = all.back().text("title");
        }
    }

    /// Nothing for objects alone.
    std::vector<Shape*> parts_by_kind(const Schemas& all, unsigned kinds) {
        std::vector<Shape*> parts;
        const auto add_if = [&](unsigned kind, Kind shape) {
            return (kinds & kind) != 0 ? parts.emplace_back(model_.add(shape)) : nullptr;
        };
        add_if(is_null, Kind::null);
        add_if(is_boolean, Kind::boolean);
        if (Shape* number =
                add_if(is_integer | is_real, (kinds & is_real) != 0 ? Kind::real : Kind::integer)) {
            bound_number(all, *number);
        }
        if (Shape* text = add_if(is_string, Kind::text)) {
            text->bounds = size_bounds(all, "Length");
        }
        if (Shape* list = add_if(is_list, Kind::list)) {
            fill_list(*list, all);
        }
        if (Shape* object = kinds == is_object ? nullptr : add_if(is_object, Kind::record)) {
            fill_object(*object, all);
        }
        return parts;
    }

    std::vector<Shape*> listed_parts(const Schemas& all, const std::vector<Value>& values,
                                     unsigned& kinds) {
        Shape* names = model_.add(Kind::enumeration);
        Shape* numbers = model_.add(Kind::enumeration);
        const unsigned allowed = kinds | ((kinds & is_integer) != 0 ? is_real : 0U);
        kinds = 0;
        for (const Value& value : values) {
            if ((kind_of(value) & allowed) == 0) {
                continue;
            }
            if (value.is_string() || is_int64(value)) {
                (value.is_string() ? names : numbers)->values.push_back(value);
            } else {
                kinds |= value.is_number() ? is_real : kind_of(value);
            }
        }
        if ((kinds & (is_list | is_object)) != 0 || (kinds & is_real) != 0) {
            const bool is_numeric = (kinds & (is_list | is_object)) == 0;
            reader_.note(all.back(),
                         std::string("only strings and integers make an enum; the type is ") +
                             (is_numeric ? "double" : "jsonplug::Value"));
            if (!is_numeric) {
                return {model_.add(Kind::any)};
            }
            numbers->values.clear();
        }
        std::vector<Shape*> parts = parts_by_kind({}, kinds);
        for (Shape* listed : {numbers, names}) {
            if (!listed->values.empty()) {
                parts.push_back(name_of(all.back()).empty() ? shared_enum(listed) : listed);
            }
        }
        return parts;
    }

    /// Lists of the same values that have no name of their own make one enum.
    Shape* shared_enum(Shape* listed) {
        const auto same = std::ranges::find(nameless_enums_, listed->values, &Shape::values);
        return same != nameless_enums_.end() ? *same : nameless_enums_.emplace_back(listed);
    }

    void fill_list(Shape& list, const Schemas& all) {
        list.bounds = size_bounds(all, "Items");
        Schemas elements;
        std::vector<Schemas> positions;
        for (const Schema& schema : all) {
            const Value* items = schema.find("items");
            const bool is_old_tuple = items != nullptr && items->is_array();
            const Schemas listed = schema.list(is_old_tuple ? "items" : "prefixItems");
            positions.resize(std::max(positions.size(), listed.size()));
            for (std::size_t i = 0; i < listed.size(); ++i) {
                positions[i].push_back(listed[i]);
            }
            if (const char* rest = is_old_tuple ? "additionalItems" : "items"; schema.find(rest)) {
                elements.push_back(schema / rest);
            }
        }
        if (positions.empty()) {
            list.parts = {translate(elements)};
            return;
        }
        const bool is_closed =
            stated_kinds(elements) == 0 || list.bounds.max_size == positions.size();
        if (!is_closed || list.bounds.min_size.value_or(positions.size()) != positions.size()) {
            reader_.note(all.back(), "a tuple whose length may vary becomes jsonplug::Array");
            list.parts = {model_.add(Kind::any)};
            return;
        }
        if (!list.bounds.min_size) {
            reader_.note(all.back(), "a tuple needs all its elements, though no minItems says so");
        }
        list.kind = Kind::tuple;
        list.bounds = {};
        for (const Schemas& position : positions) {
            list.parts.push_back(translate(position));
        }
    }

    void fill_object(Shape& object, const Schemas& all) {
        std::vector<std::string> keys;
        std::map<std::string, Schemas> properties;
        std::set<std::string> required;
        for (const Schema& schema : all) {
            for (const auto& [key, property] : schema.members("properties")) {
                if (properties[key].empty()) {
                    keys.push_back(key);
                }
                properties[key].push_back(property);
            }
        }
        for (const Schema& schema : all) {
            for (const Schema& key : schema.list("required")) {
                if (!key.value->is_string()) {
                    key.refuse("expected a string");
                }
                required.insert(key.value->string());
                if (properties.try_emplace(key.value->string()).second) {
                    keys.push_back(key.value->string());
                }
            }
        }

        Shape* others = other_values(all);
        const bool refuses_others = others != nullptr && others->kind == Kind::never;
        if (keys.size() > most_members) {
            reader_.note(all.back(),
                         "there are too many properties for a struct; it is jsonplug::Object");
        }
        if ((keys.empty() && !refuses_others) || keys.size() > most_members) {
            object.kind = Kind::map;
            object.parts = {others != nullptr && keys.empty() ? others : model_.add(Kind::any)};
            object.bounds = size_bounds(all, "Properties");
            return;
        }
        object.kind = Kind::record;
        for (const Schema& schema : all) {
            const bool is_own_part = schema.place().starts_with(all.back().place() + "/allOf/");
            if ((is_own_part || &schema == &all.back()) && schema.find("description") != nullptr) {
                object.description = schema.text("description");
            }
        }
        object.refuses_other_keys = refuses_others;
        if (const Bounds size = size_bounds(all, "Properties"); size.min_size || size.max_size) {
            reader_.note(all.back(), "the number of a struct's keys is not checked");
        }
        if (others != nullptr && !refuses_others) {
            object.other_keys = model_.add(Kind::map, {others});
        }
        for (const std::string& key : keys) {
            add_property(object, key, properties[key], required.contains(key));
        }
    }

    /// The type under keys that `properties` lacks. Null where the schemas are silent on them.
    Shape* other_values(const Schemas& all) {
        Schemas stated;
        std::vector<Shape*> by_pattern;
        for (const Schema& schema : all) {
            for (const char* keyword : {"additionalProperties", "unevaluatedProperties"}) {
                if (schema.find(keyword) != nullptr) {
                    stated.push_back(schema / keyword);
                }
            }
            for (const auto& [pattern, property] : schema.members("patternProperties")) {
                by_pattern.push_back(translate({property}));
            }
        }
        const bool is_closed = stated_kinds(stated) == 0;
        const bool may_grow = with_keyword(all, "if") != nullptr ||
                              with_keyword(all, "dependentSchemas") != nullptr ||
                              with_keyword(all, "dependencies") != nullptr;
        // Keys that a condition brings are kept rather than dropped.
        if (may_grow && (!is_closed || with_keyword(all, "additionalProperties") == nullptr)) {
            return model_.add(Kind::any);
        }
        if (by_pattern.empty()) {
            return stated.empty() ? nullptr
                   : is_closed    ? model_.add(Kind::never)
                                  : translate(stated);
        }
        by_pattern.push_back(translate(stated));
        return model_.add(Kind::choice, by_pattern);
    }

    void add_property(Shape& record, const std::string& key, const Schemas& schemas,
                      bool is_required) {
        const Schemas all = reader_.expanded(schemas);
        const auto values = listed_values(all);
        if (is_required && values && values->size() == 1) {
            const Value& value = values->front();
            if (value.is_string() || value.is_bool() || is_int64(value)) {
                record.constants.push_back({key, value});
                return;
            }
        }
        Field field{key, translate(schemas), is_required, is_required};
        for (const Schema& schema : schemas) {
            if (const std::string text = schema.text("description"); !text.empty()) {
                field.description = text;
            }
        }
        for (const Schema& schema : all) {
            if (const Value* initial = schema.find("default")) {
                field.initial = *initial;
            }
        }
        record.fields.push_back(std::move(field));
    }

    SchemaReader reader_;
    Model& model_;
    std::map<const Value*, Shape*> definitions_;
    std::vector<std::pair<Schema, Shape*>> waiting_;
    std::map<Identity, Shape*> shapes_;
    std::vector<Shape*> nameless_enums_;
    int depth_ = 0;
};

} // namespace

void read_schemas(const JsonObjectSerializer& json, const std::vector<std::string>& files,
                  const std::string& root_name, Model& model) {
    Translator(json, model).add_files(files, root_name);
}

} // namespace jsonplug::generator
