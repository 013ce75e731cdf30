#include "generate/declarations.hpp"

#include "generate/source_text.hpp"

#include <jsonplug/codec/utf8.hpp>
#include <jsonplug/jsonplug.hpp>

#include <boost/algorithm/string/join.hpp>

#include <algorithm>

namespace jsonplug::generator {
namespace {

using Texts = std::vector<std::string>;

/// A way to get from names to keys, and its rule.
struct Respelling {
    detail::Naming naming;
    const char* rule;

    bool gives(const std::string& key, const std::string& name) const {
        std::string spelt;
        detail::respell(name, naming, [&](char c) { spelt += c; });
        return spelt == key;
    }
};

constexpr std::array<Respelling, 4> respellings{{{detail::Naming::unchanged, nullptr},
                                                 {detail::Naming::camel, "camel_case"},
                                                 {detail::Naming::pascal, "pascal_case"},
                                                 {detail::Naming::kebab, "kebab_case"}}};

/// The one that leaves the fewest keys to be named one by one.
Respelling best_respelling(const Texts& keys, const Texts& names) {
    const auto matches = [&](const Respelling& respelling) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            count += !names[i].ends_with('_') && respelling.gives(keys[i], names[i]) ? 1U : 0U;
        }
        return count;
    };
    return std::ranges::max(respellings, {}, matches);
}

std::string rules_function(const std::string& type, const Texts& rules) {
    if (rules.empty()) {
        return {};
    }
    return "\nconstexpr auto jsonplug_rules(jsonplug::For<" + type + ">) {\n" +
           "    using namespace jsonplug::rule;\n" +
           wrapped_list("    return rules(", rules, ");") + "\n}\n";
}

Texts enum_rules(const std::string& type, const Texts& keys, const Texts& names, bool is_numbered) {
    // jsonplug finds the names of this many enumerators by itself.
    constexpr std::size_t most_unlisted = 256;
    const bool lists_all = is_numbered || names.size() > most_unlisted;
    if (keys == names && !lists_all) {
        return {};
    }
    // Without a naming rule, the listed enumerators would be the only ones.
    Respelling respelling = best_respelling(keys, names);
    if (respelling.rule == nullptr) {
        respelling = {detail::Naming::snake, "snake_case"};
    }
    Texts rules;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (lists_all || !respelling.gives(keys[i], names[i])) {
            rules.push_back("enumerator(" + type + "::" + names[i] + ", " +
                            string_literal(keys[i]) + ")");
        }
    }
    if (is_numbered || rules.size() < names.size()) {
        rules.emplace(rules.begin(), is_numbered ? "as_number" : respelling.rule);
    }
    return rules;
}

std::string bound_rules(const Bounds& bounds) {
    const auto rule = [](const char* name, const auto& bound) {
        return bound ? "." + std::string(name) + "(" + literal(*bound) + ")" : "";
    };
    return rule("min", bounds.min) + rule("max", bounds.max) + rule("min_size", bounds.min_size) +
           rule("max_size", bounds.max_size);
}

/// Whether the type holds this very value.
template <class Scalar> bool reads_as(const Value& value) {
    try {
        return Value(value.as<Scalar>()) == value;
    } catch (const Error&) {
        return false;
    }
}

bool fits_integer(const Shape& shape, const Value& value) {
    const std::string_view type = shape.type;
    return type == "std::int64_t"    ? reads_as<std::int64_t>(value)
           : type == "std::uint64_t" ? reads_as<std::uint64_t>(value)
           : type == "std::int32_t"  ? reads_as<std::int32_t>(value)
                                     : reads_as<std::uint32_t>(value);
}

/// A default outside the bounds could not be written.
bool is_within(const Bounds& bounds, const Value& value) {
    if (value.is_number()) {
        const auto number = value.as<double>();
        return (!bounds.min || bounds.min->as<double>() <= number) &&
               (!bounds.max || bounds.max->as<double>() >= number);
    }
    const std::size_t size = value.is_string() ? codec::count_characters(value.string()) : 0;
    return size >= bounds.min_size.value_or(0) && size <= bounds.max_size.value_or(size);
}

std::string zero_of(const Shape& shape) {
    switch (shape.kind) {
    case Kind::boolean:
        return " = false";
    case Kind::integer:
    case Kind::real:
        return shape.type == decimal_type ? "" : " = 0";
    case Kind::formatted:
    case Kind::enumeration:
    case Kind::array:
        return "{}";
    default:
        return {};
    }
}

/// Whether the rule `lenient_time` applies.
bool holds_times(const Shape& shape) {
    const Shape& target = *without_null(&shape);
    return target.kind == Kind::list || target.kind == Kind::map
               ? holds_times(*target.parts.front())
               : target.kind == Kind::formatted && target.type == time_type;
}

} // namespace

struct Declarations::DataMember {
    std::string declaration;
    /// Calls on its `field<>` rule, but for the name and `write_null`.
    std::string rules;
    bool is_nullable = false;
    bool writes_null = false;
};

std::string Declarations::standard(std::string name, const char* header) {
    includes_.emplace(header);
    return name;
}

Texts Declarations::spellings(const std::vector<Shape*>& shapes) {
    Texts texts;
    for (const Shape* shape : shapes) {
        texts.push_back(spelling(*shape));
    }
    return texts;
}

std::string Declarations::spelling(const Shape& shape) {
    return shape.name.empty() ? spelt_out(shape) : shape.name;
}

std::string Declarations::spelt_out(const Shape& shape) {
    const Texts parts = spellings(shape.parts);
    const auto around_parts = [&](const char* name, const std::string& more = "") {
        return standard("std::" + std::string(name), name) + "<" + boost::join(parts, ", ") + more +
               ">";
    };
    const bool holds_any = !parts.empty() && parts[0] == "jsonplug::Value";
    switch (shape.kind) {
    case Kind::null:
        return standard("std::monostate", "variant");
    case Kind::boolean:
        return "bool";
    case Kind::integer:
        return standard(std::string(shape.type), "cstdint");
    case Kind::real:
        return std::string(shape.type == decimal_type ? decimal_type : "double");
    case Kind::text:
        return standard("std::string", "string");
    case Kind::formatted:
        return standard(std::string(shape.type), shape.type == uuid_type    ? "boost/uuid/uuid.hpp"
                                                 : shape.type == bytes_type ? "vector"
                                                                            : "chrono");
    case Kind::alias:
        return parts[0];
    case Kind::nullable:
        return around_parts("optional");
    case Kind::list:
        return holds_any ? "jsonplug::Array" : around_parts("vector");
    case Kind::array:
        return around_parts("array", ", " + std::to_string(shape.length));
    case Kind::map:
        return holds_any ? "jsonplug::Object"
                         : standard("std::map<", "map") + standard("std::string, ", "string") +
                               parts[0] + ">";
    case Kind::tuple:
        return around_parts("tuple");
    case Kind::choice:
        return around_parts("variant");
    default:
        return "jsonplug::Value";
    }
}

/// Keys that are names as they stand keep them, whatever else would be spelt alike.
Texts Declarations::names_for(const Texts& keys, std::string_view prefix) const {
    Scope scope;
    Texts names(keys.size());
    for (const bool takes_exact : {true, false}) {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::string name = variable_name(keys[i], prefix);
            if ((name == keys[i]) == takes_exact) {
                names[i] = scope.claim(type_names_.has(name) ? name + '_' : name);
            }
        }
    }
    return names;
}

Texts Declarations::enumerator_names(const Shape& shape) const {
    Texts keys;
    for (std::size_t i = 0; i < shape.values.size(); ++i) {
        const Value& value = shape.values[i];
        keys.push_back(value.is_string()         ? with_signs_spelt(value.string())
                       : shape.labels[i].empty() ? value.dump()
                                                 : shape.labels[i]);
    }
    return names_for(keys, "value");
}

/// Nothing for a value that the type cannot hold, or that has no short spelling.
std::optional<std::string> Declarations::initializer(const Shape& shape, const Value& value) const {
    const Shape& target = *without_null(&shape);
    const auto spelt_if = [&](bool fits) {
        return fits && is_within(target.bounds, value) ? std::optional(literal(value))
                                                       : std::nullopt;
    };
    switch (target.kind) {
    case Kind::boolean:
        return spelt_if(value.is_bool());
    case Kind::integer:
        return spelt_if(value.is_integer() && fits_integer(target, value));
    case Kind::real:
        return value.is_number() && is_within(target.bounds, value)
                   ? std::optional(literal(value.as<double>()))
                   : std::nullopt;
    case Kind::text:
        return spelt_if(value.is_string() && value.string().find('\0') == std::string::npos);
    case Kind::enumeration:
        if (const auto found = std::ranges::find(target.values, value);
            found != target.values.end()) {
            return target.name + "::" +
                   enumerator_names(
                       target)[static_cast<std::size_t>(found - target.values.begin())];
        }
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

/// A default is no reason to write a key that was missing, so only a required member starts as it.
Declarations::DataMember Declarations::member_for(const Field& field, const std::string& name) {
    const Shape& shape = *resolved(field.shape);
    const bool has_null = shape.kind == Kind::nullable;
    DataMember member;
    member.is_nullable = has_null || field.is_boxed || !field.is_required;
    member.writes_null = has_null && field.is_required && (field.is_boxed || !field.is_tristate);

    const bool wraps_anew = field.is_boxed || field.is_tristate;
    std::string type = spelling(wraps_anew && has_null ? *shape.parts[0] : *field.shape);
    if (field.is_boxed) {
        type = standard("std::unique_ptr<", "memory") + type + ">";
    } else if (field.is_tristate) {
        type = "jsonplug::Tristate<" + type + ">";
    } else if (member.is_nullable && !has_null) {
        type = standard("std::optional<", "optional") + type + ">";
    }

    const auto initial =
        field.initial && !member.is_nullable ? initializer(shape, *field.initial) : std::nullopt;
    const bool is_said_above = field.description == without_null(&shape)->description;
    std::string description = is_said_above ? "" : field.description;
    if (field.initial && !initial && !field.initial->is_null()) {
        description += (description.empty() ? "" : "\n") + ("Default: " + field.initial->dump());
    }
    const std::string value = initial ? " = " + *initial : member.is_nullable ? "" : zero_of(shape);
    member.declaration =
        comment("    /// ", description) + "    " + type + " " + name + value + ";\n";
    member.rules =
        (holds_times(shape) ? ".lenient_time()" : "") + bound_rules(without_null(&shape)->bounds);
    return member;
}

std::string Declarations::record(const Shape& shape) {
    Texts keys;
    keys.reserve(shape.fields.size());
    for (const Field& field : shape.fields) {
        keys.push_back(field.key);
    }
    Texts all_keys = keys;
    all_keys.emplace_back("other keys");
    const Texts names = names_for(all_keys, "key");
    std::vector<DataMember> members;
    members.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        members.push_back(member_for(shape.fields[i], names[i]));
        if (shape.fields[i].is_boxed && shape.fields[i].is_tristate) {
            notes_.add(shape.name + "::" + names[i],
                       "a struct that holds itself does so by a pointer, which does not tell null "
                       "from a missing key");
        }
    }

    const Respelling respelling = best_respelling(keys, names);
    const auto null_writers = std::ranges::count_if(members, &DataMember::writes_null);
    const bool all_write_null =
        null_writers > 1 &&
        null_writers == std::ranges::count_if(members, &DataMember::is_nullable);
    Texts rules;
    StructNeeds& needs = needs_.emplace_back(StructNeeds{shape.name, {}, {}});
    const bool shares = std::ranges::count(shared_.structs, shape.name) != 0;
    for (const char* rule : {respelling.rule, all_write_null ? "write_nulls" : nullptr,
                             shape.refuses_other_keys ? "refuse_unknown_keys" : nullptr}) {
        if (rule != nullptr) {
            needs.needed.emplace(rule);
        }
        if (rule != nullptr && !(shares && shared_.rules.contains(rule))) {
            rules.emplace_back(rule);
        }
    }
    for (const Respelling& other : respellings) {
        // A struct's own naming rule comes first, and `named` does too.
        const auto is_kept = [&](const std::string& key, const std::string& name) {
            return respelling.rule != nullptr || key != name || other.gives(key, name);
        };
        if (other.rule != nullptr && std::equal(keys.begin(), keys.end(), names.begin(), is_kept)) {
            needs.harmless.emplace(other.rule);
        }
    }
    if (null_writers == std::ranges::count_if(members, &DataMember::is_nullable)) {
        needs.harmless.emplace("write_nulls");
    }
    for (const Constant& constant : shape.constants) {
        if (shape.tagged_by.empty() || constant.key != shape.tagged_by) {
            rules.push_back("constant_key(" + string_literal(constant.key) + ", " +
                            literal(constant.value) + ")");
        }
    }

    std::string body;
    const auto add = [&](const std::string& name, const std::string& declaration,
                         const std::string& calls) {
        body += declaration;
        if (!calls.empty()) {
            rules.push_back("field<&" + shape.name + "::" + name + ">" + calls);
        }
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool needs_name = !respelling.gives(keys[i], names[i]);
        add(names[i], members[i].declaration,
            (needs_name ? ".named(" + string_literal(keys[i]) + ")" : "") + members[i].rules +
                (members[i].writes_null && !all_write_null ? ".write_null()" : ""));
    }
    if (shape.other_keys != nullptr) {
        add(names.back(), "    " + spelling(*shape.other_keys) + " " + names.back() + ";\n",
            ".unknown_keys()");
    }
    return comment("/// ", shape.description) + "struct " + shape.name +
           (body.empty() ? " {};\n" : " {\n" + body + "};\n") + rules_function(shape.name, rules);
}

std::string Declarations::enumeration(const Shape& shape) {
    const bool is_numbered = !shape.values.front().is_string();
    const Texts names = enumerator_names(shape);
    Texts keys;
    Texts enumerators;
    for (std::size_t i = 0; i < names.size(); ++i) {
        keys.push_back(is_numbered ? names[i] : shape.values[i].string());
        enumerators.push_back(names[i] + (is_numbered ? " = " + literal(shape.values[i]) : ""));
    }
    const Texts rules =
        shape.is_open ? Texts{"as_number"} : enum_rules(shape.name, keys, names, is_numbered);

    const std::string head = "enum class " + shape.name +
                             (is_numbered ? standard(" : std::int64_t", "cstdint") : "") + " {";
    std::string text = head + " " + boost::join(enumerators, ", ") + " };";
    if (text.size() > line_width) {
        text = head + "\n    " + boost::join(enumerators, ",\n    ") + ",\n};";
    }
    return comment("/// ", shape.description) + text + "\n" + rules_function(shape.name, rules);
}

std::string Declarations::alias(const Shape& shape) {
    const std::string head = "using " + shape.name + " = ";
    return comment("/// ", shape.description) +
           (shape.kind == Kind::choice ? wrapped_list(head + standard("std::variant<", "variant"),
                                                      spellings(shape.parts), ">;")
                                       : head + spelt_out(shape) + ";") +
           "\n";
}

std::string Declarations::tag_rules(const Shape& choice) {
    std::vector<const Shape*> records;
    Texts rules{"tag(" + string_literal(choice.tag) + ")"};
    for (const Shape* part : choice.parts) {
        const Shape& record = *records.emplace_back(resolved(part));
        const Value& tag = std::ranges::find(record.constants, choice.tag, &Constant::key)->value;
        if (tag != record.name) {
            rules.push_back("alternative<" + record.name + ">(" + literal(tag) + ")");
        }
    }
    return tagged_.insert(records).second ? rules_function(spelling(choice), rules) : "";
}

} // namespace jsonplug::generator
