#include "types/planner.hpp"

#include <jsonplug/codec/escapes.hpp>

// Which operation of the reader and of the writer a type's kind and rules ask for.
namespace jsonplug::detail {
namespace {

void use(Node& type, Op reading, Op writing) {
    type.read_op = reading;
    type.write_op = writing;
}

void choose_for_number(Node& number) {
    Op plain = number.size == sizeof(float) ? Op::real32 : Op::real64;
    Op written = plain;
    if (number.kind == Kind::integer) {
        number.largest = {highest(number), Integer::of(lowest(number)).magnitude};
        plain = Op::integer;
        written = !number.is_signed || number.size < 4 ? plain
                  : number.size == 4                   ? Op::int32
                                                       : Op::int64;
    }
    const Op ruled = number.is_quoted ? Op::quoted : Op::bounded_number;
    number.is_quoted || number.is_bounded ? use(number, ruled, ruled) : use(number, plain, written);
    if (number.decimals >= 0) {
        number.write_op = ruled;
    } else if (number.write_op == Op::bounded_number && plain == Op::integer) {
        number.write_op = Op::bounded_integer;
    }
    // Bounds around zero are just a narrower range, which reading an integer checks anyway.
    if (const std::uint64_t zero = 0; number.read_op == Op::bounded_number &&
                                      plain == Op::integer && is_within_bounds(number, &zero)) {
        number.largest = {number.bounds.max.natural,
                          Integer::of(number.bounds.min.integer).magnitude};
        number.read_op = Op::integer;
    }
}

void choose_for_text(Node& text) {
    const Form* form = text.text.form;
    if (form == nullptr && !plan_of(text).borrowing_part.empty()) {
        use(text, Op::view, Op::text);
    } else if (text.is_bounded) {
        use(text, Op::bounded_text, text.is_open ? Op::bounded_text : Op::text);
    } else if (text.is_open) {
        use(text, Op::open_text, Op::open_text);
    } else {
        use(text, Op::text,
            form != nullptr && form->meaning <= JSONPLUG_FORM_TIME ? Op::formed : Op::text);
    }
}

void choose_for_list(Node& list) {
    if (list.is_fixed) {
        use(list, Op::fixed_list, Op::fixed_list);
    } else if (list.is_bounded) {
        use(list, Op::bounded_list, Op::list);
    } else if (list.is_open && list.inner->size != 0) {
        use(list, Op::list, Op::open_list);
        list.stride = ExactDivisor(list.inner->size);
    } else {
        use(list, Op::list, Op::list);
    }
}

bool has_plain_key(const Field& field) {
    const std::string_view name = field.name.text;
    return !name.empty() && name.size() + 3 <= Field::prefix_capacity &&
           std::ranges::none_of(name, needs_escape);
}

void choose_for_record(TypePlan& record) {
    const auto depends_on_value = [](const Field& field) {
        return field.is_sibling() || field.takes_null_as_absent;
    };
    const bool is_special = record.inner != nullptr || record.field_list.size() > 64 ||
                            record.has_groups || record.is_flattened ||
                            std::ranges::any_of(record.field_list, depends_on_value);
    if (record.is_positional) {
        use(record, Op::positional, Op::positional);
    } else {
        use(record, is_special ? Op::special_record : Op::record,
            record.inner != nullptr || record.has_groups ||
                    !std::ranges::all_of(record.field_list, has_plain_key)
                ? Op::special_record
                : Op::record);
    }
    record.unchecked_op = record.read_op;
    record.read_op = record.check != nullptr ? Op::checked : record.read_op;
}

bool is_integer_key(const Node& declared) {
    const Node& key = for_writing(declared);
    return wrapped_by(key) != nullptr ? is_integer_key(*key.inner) : key.kind == Kind::integer;
}

Op operation_of(const Node& type) {
    switch (type.kind) {
    case Kind::boolean:
        return Op::boolean;
    case Kind::decimal:
        return Op::decimal;
    case Kind::raw:
        return Op::raw;
    case Kind::tree:
        return Op::tree;
    case Kind::nullable:
        return Op::nullable;
    case Kind::map:
        return Op::map;
    case Kind::choice:
        return type.tagging == Tagging::inner    ? Op::choice_by_tag
               : type.tagging == Tagging::as_key ? Op::choice_by_key
                                                 : Op::choice_by_shape;
    case Kind::proxy:
        return type.is_late_bound ? Op::late_bound : Op::proxy;
    default:
        return Op::null;
    }
}

} // namespace

void choose_operations(TypePlan& type) {
    if (type.is_constant) {
        use(type, Op::constant, Op::constant);
    } else if (type.kind == Kind::integer || type.kind == Kind::real) {
        choose_for_number(type);
    } else if (type.kind == Kind::text) {
        choose_for_text(type);
    } else if (type.kind == Kind::list) {
        choose_for_list(type);
    } else if (type.kind == Kind::record) {
        choose_for_record(type);
    } else {
        use(type, operation_of(type), operation_of(type));
        type.has_integer_keys = type.kind == Kind::map && is_integer_key(*type.key);
    }
    if (type.guard != nullptr) {
        type.unguarded_op = std::exchange(type.write_op, Op::guarded);
    }
    type.write_op = type.written_as != nullptr ? Op::delegated : type.write_op;
}

} // namespace jsonplug::detail
