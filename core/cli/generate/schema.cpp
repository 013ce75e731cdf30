#include "generate/schema.hpp"

#include "generate/discriminators.hpp"
#include "generate/schema_names.hpp"
#include "generate/schema_types.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace jsonplug::generator {
namespace {

/// Each `oneOf` or `anyOf` beside another multiplies the alternatives.
constexpr std::size_t most_combinations = 512;
constexpr int deepest_schema = 400;

/// Whether it says more than a title or a list of definitions would.
bool has_content(const Schema& schema) {
    return has_own_content(schema) || has_choice(schema) || schema.find("$ref") != nullptr ||
           schema.find("allOf") != nullptr;
}

/// Whether an operation of an API has a schema of an object that is no component.
bool has_schema_in_place(const Value& value) {
    return (value.contains("properties") && value["properties"].is_object()) ||
           (value.is_structured() && std::any_of(value.begin(), value.end(), has_schema_in_place));
}

class Translator {
public:
    Translator(SchemaFiles& files, const Steering& steering, Model& model)
        : reader_(files, model.notes), model_(model),
          types_(reader_, steering, model,
                 [this](const Schemas& schemas) { return translate(schemas); }) {}

    void add_files(const std::vector<std::string>& arguments, const std::string& root_name) {
        // All are opened first, since one may refer to a later one by its $id.
        Schemas roots;
        for (const std::string& argument : arguments) {
            roots.push_back(reader_.files().open(argument));
        }
        for (const Schema& root : roots) {
            const bool is_lone_file = roots.size() == 1 && root.pointer.empty();
            const std::string own_name = is_lone_file ? "" : name_of(root);
            add_root(root, &root == roots.data() && !root_name.empty() ? root_name
                           : own_name.empty()                          ? "Root"
                                                                       : own_name);
        }
        // Definitions wait their turn, so that a long chain of references needs no deep recursion.
        for (std::size_t next = 0; next < waiting_.size();) {
            const auto [schema, alias] = waiting_[next++];
            alias->parts = {with_subtypes(schema, translate({schema}))};
        }
        settle_names();
    }

private:
    void add_root(const Schema& root, const std::string& name) {
        const Schemas definitions = root.pointer.empty() ? root.file->definitions() : Schemas{};
        if (root.pointer.empty() && root.file->is_openapi && !has_content(root)) {
            check_api(root, definitions);
        } else if (has_content(root) || definitions.empty()) {
            definition(root, name);
            if (!has_content(root) && root.find("type") == nullptr && root.value->is_object() &&
                !root.value->empty()) {
                reader_.note(root, "this has no keyword that gives a type, so it is "
                                   "jsonplug::Value; for a sample, leave out --schema");
            }
        }
        for (const Schema& schema : definitions) {
            definition(schema, name_of(schema));
        }
        const std::string draft = root.file->root().text("$schema");
        if (!draft.empty() && draft.find("json-schema.org/") == std::string::npos) {
            reader_.note(root, "its \"$schema\" is not known, and is taken for draft 2020-12");
        }
    }

    void check_api(const Schema& root, const Schemas& definitions) {
        if (definitions.empty()) {
            throw Error(ErrorCode::invalid_value,
                        "this OpenAPI document has no components/schemas; for a schema elsewhere "
                        "in it, give FILE#/pointer")
                .in_file(root.file->path.string());
        }
        for (const char* keyword : {"paths", "webhooks"}) {
            if (root.find(keyword) != nullptr && has_schema_in_place(*root.find(keyword))) {
                reader_.note(root / keyword, "the schemas that are written in place here get no "
                                             "type; FILE#/pointer gives that of one");
            }
        }
    }

    Shape* definition(const Schema& schema, const std::string& name) {
        Shape*& alias = definitions_[schema.value];
        if (alias == nullptr) {
            // A mere reference may share the name of its target.
            const bool is_reference = schema.find("$ref") != nullptr && !has_own_content(schema);
            alias = model_.add_root(
                is_reference ? name : names_.claim(free_name_of(schema, name, names_)), nullptr);
            alias->description = schema.text("description");
            waiting_.emplace_back(schema, alias);
        }
        return alias;
    }

    /// A base with a discriminator stands for any of its subtypes, or else for itself.
    Shape* with_subtypes(const Schema& schema, Shape* base) {
        if (schema.find("discriminator") == nullptr || has_choice(schema)) {
            return base;
        }
        const Discriminator discriminator(schema, reader_);
        std::vector<Shape*> parts;
        for (const Schema& subtype : discriminator.subtypes(reader_)) {
            const std::string name = name_of(subtype);
            parts.push_back(name.empty() ? translate({subtype}) : definition(subtype, name));
            model_.selectors.push_back(discriminator.selector_for(subtype, parts.back()));
        }
        if (parts.empty()) {
            return base;
        }
        base->title = "other " + name_of(schema);
        parts.push_back(base);
        Shape* choice = model_.add(Kind::choice, parts);
        choice->place = schema.place();
        return choice;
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

    /// Objects that are spelt out alike under keys such as `livenessProbe` and `readinessProbe`
    /// have one type. This gives its slot, which is empty the first time.
    Shape** find_twin(const Schemas& all) {
        if (all.size() != 1 || all[0].find("properties") == nullptr || !name_of(all[0]).empty() ||
            all[0].file->bases.size() > 1) {
            return nullptr;
        }
        Value content = *all[0].value;
        content.erase("description");
        return &twins_[Array{all[0].file->path.string(), last_word_of_key(all[0]), content}];
    }

    /// OpenAPI's `nullable` also counts beside a reference, a choice or a list of values.
    Shape* translate(const Schemas& schemas) {
        Shape* shape = translate(schemas, {}, 1);
        return std::ranges::any_of(schemas, is_nullable) ? model_.add(Kind::nullable, {shape})
                                                         : shape;
    }

    Shape* translate(const Schemas& schemas, const Made& made, std::size_t combinations) {
        const Schemas all = reader_.expanded(schemas);
        reader_.note_unchecked(all);
        if (Shape* reference = find_sole_reference(schemas, all, made)) {
            return reference;
        }
        const Identity identity = reader_.identity_of(all, made);
        if (const auto known = shapes_.find(identity); known != shapes_.end()) {
            return known->second;
        }
        Shape** twin = made.empty() ? find_twin(all) : nullptr;
        if (twin != nullptr && *twin != nullptr) {
            if ((*twin)->description != all[0].text("description")) {
                (*twin)->description.clear();
            }
            return *twin;
        }
        Shape* shape = model_.add(Kind::any);
        if (twin != nullptr) {
            *twin = shape;
        }
        if (!identity.second.empty()) {
            shapes_.emplace(identity, shape);
        }
        if (++depth_ > deepest_schema && !all.empty()) {
            reader_.note(all.back(), "this is nested too deeply, and becomes jsonplug::Value");
        } else if (!fill_choice(*shape, all, made, combinations)) {
            types_.fill(*shape, all);
        }
        --depth_;
        if (!all.empty() && shape->kind != Kind::alias) {
            const auto target = made.empty() ? std::nullopt : reader_.target_of(schemas.back());
            shape->title = target ? name_of(*target) : schemas.back().text("title");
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
                shape.place = schema.place();
                for (const Schema& branch : branches) {
                    Schemas both = all;
                    both.push_back(branch);
                    shape.parts.push_back(translate(both, made, combinations * branches.size()));
                }
                if (std::ranges::any_of(branches, is_nullable)) {
                    shape.parts.push_back(model_.add(Kind::null));
                }
                add_selectors(schema.find("discriminator") != nullptr
                                  ? &schema
                                  : with_keyword(all, "discriminator"),
                              branches, shape);
                return true;
            }
        }
        return false;
    }

    /// `owner` has the discriminator, and is null without one.
    void add_selectors(const Schema* owner, const Schemas& branches, const Shape& choice) {
        if (owner == nullptr) {
            return;
        }
        const Discriminator discriminator(*owner, reader_);
        for (std::size_t i = 0; i < branches.size(); ++i) {
            if (const auto target = reader_.target_of(branches[i])) {
                model_.selectors.push_back(discriminator.selector_for(*target, choice.parts[i]));
            }
        }
    }

    SchemaReader reader_;
    Model& model_;
    SchemaTypes types_;
    Scope names_;
    std::map<const Value*, Shape*> definitions_;
    std::vector<std::pair<Schema, Shape*>> waiting_;
    std::map<Identity, Shape*> shapes_;
    std::unordered_map<Value, Shape*> twins_;
    int depth_ = 0;
};

} // namespace

void read_schemas(SchemaFiles& files, const std::vector<std::string>& arguments,
                  const std::string& root_name, const Steering& steering, Model& model) {
    Translator(files, steering, model).add_files(arguments, root_name);
}

} // namespace jsonplug::generator
