#pragma once

#include "binding/scalar_walker.hpp"
#include "dynamic/tape.hpp"
#include "types/registry.hpp"

#include <jsonplug/common/lookup.hpp>
#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/vocabulary.hpp>

namespace jsonplug::detail {

/// Sends an object to an output as events, by every rule of writing, and words what cannot be
/// written. Only the files that define `walk` include this.
template <class Output> class Walker : public ScalarWalker<Output> {
public:
    Walker(Output& output, std::uint32_t max_depth, WalkerScratch& scratch)
        : ScalarWalker<Output>(output, max_depth, scratch) {}

    WalkResult run(const jsonplug_type& type, const void* object) {
        if (guarded([&] { return value(type, object); })) {
            return {true, std::nullopt};
        }
        scratch_->objects.clear();
        return this->result();
    }

private:
    using Base = ScalarWalker<Output>;
    using Base::failed_at, Base::key, Base::output_, Base::raw, Base::scratch_;

    /// The alternative that a variant holds.
    struct Held {
        const jsonplug_alternative* alternative = nullptr;
        const void* object = nullptr;
        /// Set if it is the one for unknown tags.
        const Unknown* unknown = nullptr;

        std::string_view tag() const {
            return unknown != nullptr ? std::string_view(unknown->tag) : view(alternative->tag);
        }
    };

    bool value(const jsonplug_type& type, const void* object) {
        switch (type.kind) {
        case JSONPLUG_KIND_BOOL:
            return this->boolean(type, object);
        case JSONPLUG_KIND_INTEGER:
            return this->integer(type, object);
        case JSONPLUG_KIND_REAL:
            return this->real(type, object);
        case JSONPLUG_KIND_TEXT:
            return this->text(type, object);
        case JSONPLUG_KIND_NULLABLE:
            object = type.as.nullable.target == nullptr ? nullptr : type.as.nullable.get(object);
            return object == nullptr ? output_->null() : value(*type.as.nullable.target, object);
        case JSONPLUG_KIND_LIST:
            return open_array() && elements(type, object) && close_array();
        case JSONPLUG_KIND_MAP:
            return open_object() && entries(type, object, nullptr, {}) && close_object();
        case JSONPLUG_KIND_RECORD:
            return has(type, JSONPLUG_FEATURE_POSITIONAL)
                       ? open_array() && positions(type, object) && close_array()
                       : open_object() && fields(type, object, {}) && close_object();
        case JSONPLUG_KIND_CHOICE:
            return has(type, JSONPLUG_FEATURE_DYNAMIC) ? dynamic(type, as<Value>(object))
                                                       : choice(type, object);
        case JSONPLUG_KIND_DOCUMENT:
            return tape(document_root(type, object));
        default:
            return with_stand_in(type, object,
                                 [this](const jsonplug_type& inner, const void* held) {
                                     return value(inner, held);
                                 });
        }
    }

    bool enter() {
        return ++this->depth_ <= this->max_depth_ || this->refuse_depth(this->max_depth_);
    }
    bool open_array() { return enter() && output_->begin_array(); }
    bool open_object() { return enter() && output_->begin_object(); }
    bool close_array() {
        --this->depth_;
        return output_->end_array();
    }
    bool close_object() {
        --this->depth_;
        return output_->end_object();
    }

    bool has_allowed_size(const jsonplug_type& type, std::size_t count) {
        return !has(type, JSONPLUG_FEATURE_BOUNDED) || allows_size(type, count) ||
               this->refuse_length(type, count);
    }

    bool elements(const jsonplug_type& type, const void* object) {
        const jsonplug_list_type& list = type.as.list;
        std::size_t index = 0;
        if (list.view == nullptr && !has(type, JSONPLUG_FEATURE_FIXED)) {
            const auto each = [&](const void* element) {
                ++index;
                return value(*list.element, element) || failed_at(index - 1);
            };
            return visit(list.visit, object, each) && has_allowed_size(type, index);
        }
        const jsonplug_elements all =
            list.view != nullptr ? list.view(object)
                                 : jsonplug_elements{const_cast<void*>(object), list.length};
        for (; index < all.count; ++index) {
            if (!value(*list.element,
                       static_cast<const char*>(all.data) + index * list.element->size)) {
                return failed_at(index);
            }
        }
        return has_allowed_size(type, index);
    }

    /// `record` and `tag_key` have the keys that a member for unknown keys must not repeat.
    bool entries(const jsonplug_type& type, const void* object, const jsonplug_type* record,
                 jsonplug_chars tag_key) {
        const jsonplug_type* key_type = type.as.map.key;
        while (key_type != nullptr && key_type->kind == JSONPLUG_KIND_PROXY) {
            key_type = key_type->as.proxy.stand_in;
        }
        const bool has_integer_keys =
            key_type != nullptr && key_type->kind == JSONPLUG_KIND_INTEGER;
        std::size_t count = 0;
        const auto entry = [&](jsonplug_chars name, const void* mapped) {
            if (name.data == nullptr) {
                return this->refuse_textless(*type.as.map.key);
            }
            if (record != nullptr && (field_named(*record, view(name)) != no_index ||
                                      (tag_key.data != nullptr && view(name) == view(tag_key)))) {
                return this->refuse_known_key() || failed_at(view(name));
            }
            ++count;
            return key(view(name), has_integer_keys) &&
                   (value(*type.as.map.value, mapped) || failed_at(view(name)));
        };
        return visit(type.as.map.visit, object, entry) && has_allowed_size(type, count);
    }

    template <class... Item, class Each>
    static bool visit(bool (*visit_all)(const void*, bool (*)(void*, Item...), void*),
                      const void* object, Each each) {
        return visit_all(
            object,
            [](void* context, Item... item) {
                return guarded([&] { return as<Each>(context)(item...); });
            },
            &each);
    }

    bool positions(const jsonplug_type& type, const void* object) {
        const auto all = fields_of(type);
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (!value(*all[index].type, member_of(object, all[index]))) {
                return failed_at(index);
            }
        }
        return true;
    }

    bool fields(const jsonplug_type& type, const void* object, jsonplug_chars tag_key) {
        for (const jsonplug_field& field : fields_of(type)) {
            const void* member = member_of(object, field);
            if (is_omitted(field, member)) {
                continue;
            }
            const bool is_sibling = has_flag(field, JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED);
            if (!key(view(field.name)) ||
                !(is_sibling ? sibling(field, member) : value(*field.type, member))) {
                return failed_at(view(field.name));
            }
        }
        const jsonplug_field* keeper = type.as.record.unknown_keys;
        return keeper == nullptr ||
               entries(*keeper->type, member_of(object, *keeper), &type, tag_key);
    }

    /// False also for an unknown tag that is a known one, which would read back as something else.
    [[gnu::noinline]] bool find_held(const jsonplug_type& type, const void* variant, Held& held) {
        std::size_t index = 0;
        held.object = type.as.choice.active(variant, &index);
        if (held.object == nullptr) {
            return this->refuse_valueless();
        }
        held.alternative = &alternatives_in(type)[index];
        if (index != details_of(type).fallback_alternative) {
            return true;
        }
        held.unknown = &as<Unknown>(held.object);
        return details_of(type).find(held.tag()) == no_index || this->refuse_known_tag(held.tag());
    }

    bool content(const Held& held) {
        return held.unknown != nullptr ? raw(held.unknown->body.text)
                                       : value(*held.alternative->type, held.object);
    }

    bool sibling(const jsonplug_field& field, const void* variant) {
        Held held;
        return find_held(*field.type, variant, held) &&
               (has_flag(field, JSONPLUG_FIELD_TAG) ? this->tag(*field.type, held.tag())
                                                    : content(held));
    }

    bool choice(const jsonplug_type& type, const void* variant) {
        Held held;
        if (!find_held(type, variant, held)) {
            return false;
        }
        const bool has_tag = held.unknown != nullptr || held.alternative->tag.data != nullptr;
        if (has_tag && has(type, JSONPLUG_FEATURE_TAG_AS_KEY)) {
            return open_object() && key(held.tag()) && (content(held) || failed_at(held.tag())) &&
                   close_object();
        }
        const jsonplug_chars tag_key = type.as.choice.tag_key;
        if (!has_tag || tag_key.data == nullptr) {
            return content(held);
        }
        if (held.unknown != nullptr) {
            return output_->raw_has_tag(held.unknown->body.text, type, held.tag())
                       ? content(held)
                       : this->refuse_untagged_body(held.tag());
        }
        return open_object() && key(view(tag_key)) && this->tag(type, held.tag()) &&
               fields_beside_tag(*held.alternative->type, held.object, tag_key) && close_object();
    }

    bool fields_beside_tag(const jsonplug_type& type, const void* object, jsonplug_chars tag_key) {
        if (type.kind == JSONPLUG_KIND_PROXY) {
            return with_stand_in(type, object, [&](const jsonplug_type& inner, const void* held) {
                return fields_beside_tag(inner, held, tag_key);
            });
        }
        return has_named_fields(type) ? fields(type, object, tag_key)
                                      : this->refuse(no_room_for_tag(type));
    }

    bool dynamic(const jsonplug_type& type, const Value& any) {
        if (any.is_array()) {
            return value(*details_of(type).dynamic_array, &any.array());
        }
        return any.is_object() ? value(*details_of(type).dynamic_object, &any.object())
                               : this->dynamic_scalar(any.storage());
    }

    bool tape(TapeNode node) {
        if (!node.is_container()) {
            return this->tape_scalar(node);
        }
        return node.kind() == JSONPLUG_NODE_ARRAY
                   ? open_array() && tape_elements(node) && close_array()
                   : open_object() && tape_members(node) && close_object();
    }

    bool tape_elements(TapeNode array) {
        std::size_t index = 0;
        for (const TapeNode element : array.elements()) {
            if (!tape(element)) {
                return failed_at(index);
            }
            ++index;
        }
        return true;
    }

    bool tape_members(TapeNode object) {
        for (const auto [name, member] : object.members()) {
            if (!key(name.text(), name.kind() == JSONPLUG_NODE_INTEGER_KEY)) {
                return false;
            }
            if (!tape(member)) {
                return failed_at(name.text());
            }
        }
        return true;
    }

    template <class Write>
    bool with_stand_in(const jsonplug_type& type, const void* object, Write write) {
        const RunTimeConverter* converter = nullptr;
        if (has(type, JSONPLUG_FEATURE_LATE_BOUND) &&
            !guarded([&] { converter = &converter_of(type); })) {
            return false;
        }
        const jsonplug_type& stand_in_type =
            converter != nullptr ? *converter->stand_in_type : *type.as.proxy.stand_in;
        void* stand_in = scratch_->objects.push(stand_in_type);
        if (stand_in == nullptr ||
            !(converter != nullptr ? converter->store(object, stand_in)
                                   : type.as.proxy.store(object, stand_in)) ||
            !write(stand_in_type, stand_in)) {
            return false;
        }
        scratch_->objects.pop();
        return true;
    }
};

} // namespace jsonplug::detail
