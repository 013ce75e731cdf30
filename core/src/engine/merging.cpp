#include "dynamic/conversion.hpp"
#include "types/type_details.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/patch.hpp>

// merge_into: the patch is applied to the object's Value, which is then read twice. A read into a
// spare object finds any error. Only then are the parts that the patch names read into the target.
namespace jsonplug {
namespace detail {
namespace {

/// What is left inside nullables and stand-ins.
const jsonplug_type* content_of(const jsonplug_type* type) {
    while (type != nullptr &&
           (type->kind == JSONPLUG_KIND_NULLABLE || type->kind == JSONPLUG_KIND_PROXY)) {
        type =
            type->kind == JSONPLUG_KIND_PROXY ? type->as.proxy.stand_in : type->as.nullable.target;
    }
    return type;
}

/// An alias, or a key in another case, is to change the member that stands under the field's name.
void use_written_names(const jsonplug_type& declared, Value& patch) {
    const jsonplug_type* type = content_of(&declared);
    if (type == nullptr || !patch.is_object() ||
        (!has_named_fields(*type) && type->kind != JSONPLUG_KIND_MAP)) {
        return;
    }
    Object renamed;
    for (const Member& member : patch.object()) {
        const std::uint32_t index =
            has_named_fields(*type) ? field_named(*type, member.key) : no_index;
        const jsonplug_field* field = index == no_index ? nullptr : &fields_of(*type)[index];
        Value& value = renamed[field != nullptr ? view(field->name) : member.key];
        value = std::move(patch[member.key]);
        if (field != nullptr || type->kind == JSONPLUG_KIND_MAP) {
            use_written_names(field != nullptr ? *field->type : *type->as.map.value, value);
        }
    }
    patch = std::move(renamed);
}

/// Reads what a patch has changed, and leaves the rest of the object untouched.
class Update {
public:
    explicit Update(const ReadOptions& options) : options_(options) {}

    /// `merged` is the whole new value, and is known to fit.
    void apply(const jsonplug_type& type, void* object, const Value& patch, const Value& merged) {
        const bool is_done =
            patch.is_object() &&
            (type.kind == JSONPLUG_KIND_NULLABLE ? target(type, object, patch, merged)
             : type.kind == JSONPLUG_KIND_MAP
                 ? entries(type, object, patch, merged)
                 : has_named_fields(type) && fields(type, object, patch, merged));
        if (!is_done) {
            replace(type, object, merged);
        }
    }

private:
    // These three answer false where the value has to be read whole.

    bool target(const jsonplug_type& type, void* object, const Value& patch, const Value& merged) {
        const jsonplug_nullable_type& nullable = type.as.nullable;
        const void* held = nullable.get == nullptr ? nullptr : nullable.get(object);
        // A shared pointer gets a new target, since others may hold the old one.
        void* place = held == nullptr ? nullptr : succeeded(nullable.engage(object));
        if (held == nullptr || place != held) {
            return false;
        }
        apply(*nullable.target, place, patch, merged);
        return true;
    }

    bool entries(const jsonplug_type& type, void* object, const Value& patch, const Value& merged) {
        const Object& changes = patch.object();
        // A map's descriptor cannot remove one key.
        if (std::ranges::any_of(changes, &Value::is_null, &Member::value)) {
            return false;
        }
        for (const auto& [key, change] : changes) {
            bool existed = false;
            void* value = succeeded(type.as.map.insert(object, key.data(), key.size(), &existed));
            existed ? apply(*type.as.map.value, value, change, merged[key])
                    : replace(*type.as.map.value, value, merged[key]);
        }
        return true;
    }

    bool fields(const jsonplug_type& type, void* object, const Value& patch, const Value& merged) {
        const auto needs_whole_record = [&](const Member& change) {
            const std::uint32_t index = field_named(type, change.key);
            return index == no_index ? type.as.record.unknown_keys != nullptr
                                     : has_flag(fields_of(type)[index],
                                                JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED);
        };
        if (std::ranges::any_of(patch.object(), needs_whole_record)) {
            return false;
        }
        for (const jsonplug_field& field : fields_of(type)) {
            const Value* change = patch.object().find(view(field.name));
            if (change == nullptr || has_flag(field, JSONPLUG_FIELD_WRITE_ONLY)) {
                continue;
            }
            void* member = member_of(object, field);
            if (change->is_null()) {
                succeeded(restore_absent(field, member));
            } else if (is_left_out(field, member)) {
                replace(*field.type, member, merged[view(field.name)]);
            } else {
                apply(*field.type, member, *change, merged[view(field.name)]);
            }
        }
        return !has(type, JSONPLUG_FEATURE_CHECKED) ||
               succeeded(jsonplug_extras(&type)->check(object));
    }

    /// Such a member's value was no part of the merge.
    static bool is_left_out(const jsonplug_field& field, const void* member) {
        return field.omit != nullptr && field.omit(member);
    }

    void replace(const jsonplug_type& type, void* object, const Value& merged) const {
        read_value(merged, {&type, object, Limits::highest_max_depth, options_}).value();
    }

    /// The data is known to fit, so a descriptor function fails only by an exception.
    template <class Answer> static Answer succeeded(Answer answer) {
        if (!answer) {
            rethrow_held_exception();
            throw std::bad_alloc();
        }
        return answer;
    }

    ReadOptions options_;
};

} // namespace
} // namespace detail

Result<void> JsonObjectSerializer::try_merge_into(const Input& text, Type type, void* object,
                                                  ReadOptions options) const {
    using detail::Use;
    for (const Use use : {Use::write, Use::create, Use::overwrite}) {
        if (detail::descriptor_for(type.descriptor(), use) == nullptr) {
            return detail::one_way_error(type.descriptor(), use);
        }
    }
    const auto descriptor = [&](Use use) { return detail::descriptor_for(type.descriptor(), use); };
    options = options | read_options();

    Value patch;
    if (auto status = try_deserialize_into(text, patch, options); !status) {
        return status;
    }
    detail::use_written_names(*descriptor(Use::overwrite), patch);
    Value merged;
    if (auto status =
            detail::write_value({descriptor(Use::write), object, limits().max_depth}, merged);
        !status) {
        return status;
    }
    apply_merge_patch(merged, patch);

    const std::shared_ptr<void> spare = detail::make_object(*descriptor(Use::create));
    Result<void> status = detail::read_value(
        merged, {descriptor(Use::create), spare.get(), limits().max_depth, options});
    if (status) {
        detail::Update(options).apply(*descriptor(Use::overwrite), object, patch, merged);
    }
    return status;
}

} // namespace jsonplug
