#include "backend/conversion.hpp"
#include "types/exceptions.hpp"
#include "types/type_plan.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/patch.hpp>

// merge_into: the patch is applied to the object's Value, which is then read twice. A read into a
// spare object finds any error. Only then are the parts that the patch names read into the target.
namespace jsonplug {
namespace detail {
namespace {

/// What is left inside nullables and stand-ins.
const Node* content_of(const Node* type) {
    while (type != nullptr && (type->kind == Kind::nullable || type->kind == Kind::proxy)) {
        type = type->inner;
    }
    return type;
}

/// An alias, or a key in another case, is to change the member that stands under the field's name.
void use_written_names(const Node& declared, Value& patch) {
    const Node* type = content_of(&declared);
    if (type == nullptr || !patch.is_object() ||
        (!has_named_fields(*type) && type->kind != Kind::map)) {
        return;
    }
    Object renamed;
    for (const Member& member : patch.object()) {
        const Field* field =
            has_named_fields(*type) ? find_field(*type, Key::of(member.key)) : nullptr;
        Value& value = renamed[field != nullptr ? field->name.text.view() : member.key];
        value = std::move(patch[member.key]);
        if (field != nullptr || type->kind == Kind::map) {
            use_written_names(field != nullptr ? *field->node : *type->inner, value);
        }
    }
    patch = std::move(renamed);
}

/// Reads what a patch has changed, and leaves the rest of the object untouched.
class Update {
public:
    explicit Update(const ReadOptions& options) : options_(options) {}

    /// `merged` is the whole new value, and is known to fit.
    void apply(const Node& type, void* object, const Value& patch, const Value& merged) {
        const bool is_done = patch.is_object() &&
                             (type.kind == Kind::nullable ? target(type, object, patch, merged)
                              : type.kind == Kind::map
                                  ? entries(type, object, patch, merged)
                                  : has_named_fields(type) && fields(type, object, patch, merged));
        if (!is_done) {
            replace(type, object, merged);
        }
    }

private:
    // These three answer false where the value has to be read whole.

    bool target(const Node& type, void* object, const Value& patch, const Value& merged) {
        const codec::NullableFunctions& nullable = type.nullable;
        const void* held = nullable.get == nullptr ? nullptr : nullable.get(object);
        // A shared pointer gets a new target, since others may hold the old one.
        void* place = held == nullptr ? nullptr : succeeded(nullable.engage(object, context_));
        if (held == nullptr || place != held) {
            return false;
        }
        apply(*type.inner, place, patch, merged);
        return true;
    }

    bool entries(const Node& type, void* object, const Value& patch, const Value& merged) {
        const Object& changes = patch.object();
        // A map's descriptor cannot remove one key.
        if (std::ranges::any_of(changes, &Value::is_null, &Member::value)) {
            return false;
        }
        for (const auto& [key, change] : changes) {
            bool existed = false;
            void* value =
                succeeded(type.map.insert(object, key.data(), key.size(), &existed, context_));
            existed ? apply(*type.inner, value, change, merged[key])
                    : replace(*type.inner, value, merged[key]);
        }
        return true;
    }

    bool fields(const Node& type, void* object, const Value& patch, const Value& merged) {
        const auto needs_whole_record = [&](const Member& change) {
            const Field* field = find_field(type, Key::of(change.key));
            return field == nullptr ? type.inner != nullptr : field->is_sibling();
        };
        if (std::ranges::any_of(patch.object(), needs_whole_record)) {
            return false;
        }
        for (const Field& field : type.fields) {
            const Value* change = patch.object().find(field.name.text.view());
            if (change == nullptr || field.role == Field::Role::write_only) {
                continue;
            }
            void* member = field.in(object);
            if (change->is_null()) {
                succeeded(field.restore(member, context_));
            } else if (is_left_out(field, member)) {
                replace(*field.node, member, merged[field.name.text.view()]);
            } else {
                apply(*field.node, member, *change, merged[field.name.text.view()]);
            }
        }
        return type.check == nullptr || succeeded(type.check(object, context_));
    }

    /// Such a member's value was no part of the merge.
    static bool is_left_out(const Field& field, const void* member) {
        return field.omission == Field::Omission::if_null
                   ? target_of(*field.written, member) == nullptr
                   : field.omission == Field::Omission::ask && field.omit(member);
    }

    void replace(const Node& type, void* object, const Value& merged) const {
        read_value(merged, type, object, options_).value();
    }

    /// The data is known to fit, so a descriptor function fails only by an exception.
    template <class Answer> Answer succeeded(Answer answer) {
        if (!answer) {
            rethrow_failure(context_);
        }
        return answer;
    }

    ReadOptions options_;
    Context context_;
};

} // namespace
} // namespace detail

Result<void> JsonObjectSerializer::try_merge_into(const Input& text, Type type, void* object,
                                                  ReadOptions options) const {
    const codec::Node& plan = type.descriptor();
    const codec::Node& created = for_creating(plan);
    if (!plan.is_writable || !plan.is_readable || !created.is_readable) {
        return detail::one_way_error(plan, plan.is_writable ? detail::Direction::read
                                                            : detail::Direction::write);
    }
    options = options | read_options();

    Value patch;
    if (auto status = try_deserialize_into(text, patch, options); !status) {
        return status;
    }
    detail::use_written_names(plan, patch);
    Value merged;
    if (auto status = detail::write_value(plan, object, merged, limits().max_depth); !status) {
        return status;
    }
    apply_merge_patch(merged, patch);

    const std::shared_ptr<void> spare = detail::make_object(created);
    Result<void> status =
        detail::read_value(merged, created, spare.get(), options, limits().max_depth);
    if (status) {
        detail::Update(options).apply(plan, object, patch, merged);
    }
    return status;
}

} // namespace jsonplug
