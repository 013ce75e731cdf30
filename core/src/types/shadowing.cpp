#include "types/exceptions.hpp"
#include "types/planner.hpp"

#include <jsonplug/codec/call.hpp>

#include <set>

// Finds the alternatives of a choice without a tag that can never be read back, because an earlier
// one takes all that they write at no greater cost. Where that is not certain, it finds none.
namespace jsonplug::detail {
namespace {

bool is_number(const Node& type) {
    return type.kind == Kind::integer || type.kind == Kind::real;
}

bool has_sizes_of(const Node& reader, const Node& writer) {
    return allows_size(reader, writer.bounds.min.natural) &&
           allows_size(reader, writer.bounds.max.natural);
}

bool takes_any_text(const Node& type) {
    return type.kind == Kind::text && !type.is_constant && type.text.form == nullptr &&
           (plan_of(type).is_enum ? plan_of(type).fallback_value.has_value() : !type.is_selective);
}

/// The ends of a number's range.
std::pair<long double, long double> range_of(const Node& number) {
    const auto wide = [](auto min, auto max) {
        return std::pair(static_cast<long double>(min), static_cast<long double>(max));
    };
    const auto& [min, max] = number.bounds;
    if (number.is_constant) {
        const auto value = static_cast<long double>(number.constant.number);
        return number.constant.is_negative() ? wide(-value, -value) : wide(value, value);
    }
    if (number.kind == Kind::real) {
        return number.is_bounded ? wide(min.real, max.real) : wide(-HUGE_VAL, HUGE_VAL);
    }
    return !number.is_bounded ? wide(lowest(number), highest(number))
           : number.is_signed ? wide(min.integer, max.integer)
                              : wide(min.natural, max.natural);
}

/// Alone, an integer prefers an integer type. Inside an array or an object a real one is as good.
bool takes_numbers(const Node& reader, const Node& writer, bool is_alone) {
    const bool holds_digits = reader.kind == Kind::integer ? writer.kind == Kind::integer
                              : writer.kind == Kind::real  ? reader.size >= writer.size
                                                           : !is_alone && reader.size > writer.size;
    return holds_digits && (reader.is_quoted || !writer.is_quoted) &&
           range_of(reader).first <= range_of(writer).first &&
           range_of(reader).second >= range_of(writer).second;
}

/// Compares enums by their names or by their numbers.
bool has_enumerators_of(const Node& reader, const Node& writer, auto member) {
    const auto& known = plan_of(reader).enumerators;
    const auto& written = plan_of(writer).enumerators;
    return reader.kind == writer.kind && !written.empty() && !plan_of(writer).is_flag_set &&
           std::ranges::all_of(written, [&](const Enumerator& each) {
               return std::ranges::find(known, each.*member, member) != known.end();
           });
}

bool reads_key(const Node& record, const Field& field, Text key) {
    const auto is_key = [&](Text name) {
        return record.ignores_case ? is_same_in_any_case(name, key) : name.view() == key.view();
    };
    return is_key(field.name.text) || std::ranges::any_of(field.aliases, is_key);
}

/// Tells whether one type reads all that another writes.
class Comparison {
public:
    bool takes(const Node& reader, const Node& declared, bool is_alone = false) {
        const Node& writer = for_writing(declared);
        // Types that contain themselves agree unless something else in them differs.
        if (&for_writing(reader) == &writer || !open_.emplace(&reader, &writer).second) {
            return true;
        }
        const bool result =
            !reader.is_late_bound && !writer.is_late_bound && unwraps(reader, writer, is_alone);
        if (!result) {
            open_.erase({&reader, &writer});
        }
        return result;
    }

    /// The forms that were read as plain texts.
    std::uint32_t forms = 0;

private:
    static bool has_plain_alternatives(const Node& type) {
        return type.kind == Kind::choice && !plan_of(type).fallback_index &&
               (type.tagging == Tagging::none || type.tagging == Tagging::inner);
    }

    bool unwraps(const Node& reader, const Node& writer, bool is_alone) {
        static const TypePlan& null = *new TypePlan();
        const TypePlan& plan = plan_of(reader);
        if (reader.kind == Kind::proxy && plan.is_enum && !plan.enumerators.empty() &&
            !plan.fallback_value) {
            return has_enumerators_of(reader, writer, &Enumerator::value);
        }
        if (reader.kind == Kind::proxy) {
            return (!reader.is_selective || plan.is_enum) && takes(*reader.inner, writer, is_alone);
        }
        if (writer.kind == Kind::proxy || writer.kind == Kind::nullable) {
            return (writer.kind == Kind::proxy || plan_of(writer).lends || takes(reader, null)) &&
                   takes(reader, *writer.inner, is_alone);
        }
        if (has_plain_alternatives(writer)) {
            return std::ranges::all_of(plan_of(writer).alternative_list, [&](const auto& each) {
                return takes(reader, node_of(each), is_alone);
            });
        }
        if (has_plain_alternatives(reader)) {
            return std::ranges::any_of(plan.alternative_list, [&](const auto& each) {
                return takes(node_of(each), writer, is_alone);
            });
        }
        if (reader.kind == Kind::nullable) {
            return writer.kind == Kind::null || takes(*reader.inner, writer, is_alone);
        }
        return takes_bare(reader, writer, is_alone);
    }

    bool takes_bare(const Node& reader, const Node& writer, bool is_alone) {
        if (writer.kind == Kind::text && writer.text.form != nullptr &&
            (reader.kind != Kind::text || reader.text.form == nullptr)) {
            forms |= 1U << writer.text.form->meaning;
        }
        switch (reader.kind) {
        case Kind::tree:
        case Kind::raw:
            return true;
        case Kind::null:
        case Kind::boolean:
            return writer.kind == reader.kind &&
                   (!reader.is_constant ||
                    (writer.is_constant && writer.constant.number == reader.constant.number));
        case Kind::integer:
        case Kind::real:
            return is_number(writer) && takes_numbers(reader, writer, is_alone);
        case Kind::text:
            return takes_text(reader, writer);
        case Kind::list:
        case Kind::map:
            return takes_elements(reader, plan_of(writer));
        case Kind::record:
            return writer.kind == Kind::record && writer.is_positional == reader.is_positional &&
                   !reader.has_groups && !writer.has_groups &&
                   (reader.is_positional ? takes_positions(plan_of(reader), plan_of(writer))
                                         : takes_members(plan_of(reader), plan_of(writer)));
        default:
            return false;
        }
    }

    static bool takes_text(const Node& reader, const Node& writer) {
        if (reader.is_constant) {
            return writer.is_constant && writer.kind == Kind::text &&
                   writer.constant.view() == reader.constant.view();
        }
        if (takes_any_text(reader)) {
            return writer.kind == Kind::text ? has_sizes_of(reader, writer)
                                             : writer.is_quoted && !reader.is_bounded;
        }
        return has_enumerators_of(reader, writer, &Enumerator::name);
    }

    /// For a list or a map.
    bool takes_elements(const Node& reader, const TypePlan& writer) {
        const bool is_map = reader.kind == Kind::map;
        const bool takes_any_key = is_map && takes_any_text(*reader.key) && !reader.key->is_bounded;
        if (writer.kind == reader.kind) {
            return has_sizes_of(reader, writer) && takes(*reader.inner, *writer.inner) &&
                   (!is_map || takes_any_key || takes(*reader.key, *writer.key));
        }
        const bool has_layout =
            is_map ? takes_any_key && !reader.is_bounded && !writer.is_positional
                   : writer.is_positional && allows_size(reader, writer.field_list.size());
        return writer.kind == Kind::record && has_layout && writer.inner == nullptr &&
               !writer.has_groups &&
               std::ranges::all_of(writer.field_list, [&](const Field& field) {
                   return !field.is_sibling() && takes(*reader.inner, value_of(field));
               });
    }

    /// A member that is left out while it is null writes only its target.
    static const Node& value_of(const Field& field) {
        const Node& type = for_writing(*field.node);
        return field.omission == Field::Omission::if_null && type.kind == Kind::nullable
                   ? *type.inner
                   : type;
    }

    bool takes_field(const Field& reader, const Field& writer) {
        return reader.is_sibling() || writer.is_sibling()
                   ? reader.role == writer.role && reader.node == writer.node
                   : reader.role == Field::Role::write_only ||
                         takes(*reader.node, value_of(writer));
    }

    bool takes_positions(const TypePlan& reader, const TypePlan& writer) {
        for (std::size_t index = 0; index < reader.field_list.size(); ++index) {
            const Field& field = reader.field_list[index];
            if (index < writer.field_list.size() ? !takes_field(field, writer.field_list[index])
                                                 : field.is_required()) {
                return false;
            }
        }
        return reader.field_list.size() >= writer.field_list.size();
    }

    /// A key that the reader skips would make the writer the better fit.
    bool takes_members(const TypePlan& reader, const TypePlan& writer) {
        const auto is_given = [&](const Field& field) {
            return !field.is_required() ||
                   std::ranges::any_of(writer.field_list, [&](const Field& written) {
                       return written.omission == Field::Omission::never &&
                              reads_key(reader, field, written.name.text);
                   });
        };
        const auto is_taken = [&](const Field& written) {
            const auto field = std::ranges::find_if(reader.field_list, [&](const Field& each) {
                return reads_key(reader, each, written.name.text);
            });
            return field != reader.field_list.end()
                       ? takes_field(*field, written)
                       : reader.inner != nullptr && takes_any_text(*reader.inner->key) &&
                             !written.is_sibling() &&
                             takes(*reader.inner->inner, value_of(written));
        };
        // Else the writer's other keys could give it a value that it does not take.
        const auto is_written = [&](const Field& field) {
            return std::ranges::any_of(writer.field_list, [&](const Field& written) {
                return reads_key(reader, field, written.name.text);
            });
        };
        return std::ranges::all_of(reader.field_list, is_given) &&
               std::ranges::all_of(writer.field_list, is_taken) &&
               (writer.inner == nullptr ||
                (reader.inner != nullptr && std::ranges::all_of(reader.field_list, is_written) &&
                 takes(*reader.inner, *writer.inner)));
    }

    std::set<std::pair<const Node*, const Node*>> open_;
};

bool guard_choice(const void* object, Context& context, const Node& choice) {
    std::size_t index = SIZE_MAX;
    choice.choice.active(object, &index, context);
    for (const Shadowed& shadowed : plan_of(choice).shadowed) {
        // Only the writer asks a guard, and its context is a call.
        if (shadowed.index == index &&
            (shadowed.unless_forms & static_cast<const Call&>(context).forms) == 0) {
            return refuse_as(ErrorCode::invalid_value, context, [&] {
                return std::string(choice.alternatives[index].node->name) + " would read back as " +
                       std::string(choice.alternatives[shadowed.by].node->name) +
                       "; give the variant a tag, or the rule interchangeable if that does not "
                       "matter";
            });
        }
    }
    return true;
}

} // namespace

void find_shadowed(TypePlan& choice) {
    const auto& alternatives = choice.alternative_list;
    const auto is_readable = [](const Alternative& each) { return each.node->is_readable; };
    if (choice.tagging != Tagging::none || choice.is_interchangeable ||
        !std::ranges::all_of(alternatives, is_readable)) {
        return;
    }
    for (const Alternative& later : alternatives) {
        for (const Alternative& earlier : std::span(alternatives).first(later.index)) {
            const bool keeps_value = is_number(*later.node) &&
                                     (is_number(*earlier.node) || earlier.node->kind == Kind::tree);
            if (Comparison comparison; !keeps_value && later.node->is_writable &&
                                       comparison.takes(*earlier.node, *later.node, true)) {
                choice.shadowed.push_back({later.index, earlier.index, comparison.forms});
                choice.guard = &guard_choice;
            }
        }
    }
}

} // namespace jsonplug::detail
