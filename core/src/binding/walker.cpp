#include "binding/walker.hpp"

#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "types/integers.hpp"
#include "types/registry.hpp"
#include "json/cursor.hpp"
#include "json/reference_parser.hpp"
#include "json/text_writer.hpp"

#include <jsonplug/value.hpp>
#include <jsonplug/vocabulary.hpp>

#include <cmath>

namespace jsonplug::detail {
namespace {

struct IgnoreEvents {
    static bool null() { return true; }
    static bool boolean(bool /*value*/) { return true; }
    static bool number(std::string_view /*text*/) { return true; }
    static bool string(std::string_view /*text*/) { return true; }
    static bool key(std::string_view /*text*/) { return true; }
    static bool begin_array() { return true; }
    static bool end_array() { return true; }
    static bool begin_object() { return true; }
    static bool end_object() { return true; }
};

/// It recurses once for each level, so all that needs much stack is kept out of line.
template <class Sink> class Walker {
public:
    Walker(Sink& sink, std::uint32_t max_depth, WalkerScratch& scratch)
        : sink_(&sink), scratch_(&scratch), max_depth_(max_depth) {}

    WalkResult run(const jsonplug_type& type, const void* object) {
        const bool complete = guarded([&] { return value(type, object); });
        if (complete) {
            return {true, std::nullopt};
        }
        scratch_->objects.clear();
        explain_failure();
        if (!fault_) {
            return {false, std::nullopt};
        }
        std::string path;
        std::ranges::reverse(steps_);
        for (const std::string& step : steps_) {
            append_to_pointer(path, step);
        }
        return {false, Error(fault_->code, fault_->reason, path)};
    }

private:
    bool value(const jsonplug_type& type, const void* object) {
        switch (type.kind) {
        case JSONPLUG_KIND_BOOL:
            return sink_->boolean(load<bool>(object));
        case JSONPLUG_KIND_INTEGER:
        case JSONPLUG_KIND_REAL:
            return number(type, object);
        case JSONPLUG_KIND_TEXT:
            return text(type, object);
        case JSONPLUG_KIND_NULLABLE:
            object = type.as.nullable.target == nullptr ? nullptr : type.as.nullable.get(object);
            return object == nullptr ? sink_->null() : value(*type.as.nullable.target, object);
        case JSONPLUG_KIND_LIST:
            return enter() && sink_->begin_array() && elements(type, object) && leave() &&
                   sink_->end_array();
        case JSONPLUG_KIND_MAP:
            return enter() && sink_->begin_object() && entries(type, object, nullptr, {}) &&
                   leave() && sink_->end_object();
        case JSONPLUG_KIND_RECORD:
            return has(type, JSONPLUG_FEATURE_POSITIONAL)
                       ? enter() && sink_->begin_array() && positions(type, object) && leave() &&
                             sink_->end_array()
                       : enter() && sink_->begin_object() && fields(type, object, {}) && leave() &&
                             sink_->end_object();
        case JSONPLUG_KIND_CHOICE:
            return has(type, JSONPLUG_FEATURE_DYNAMIC) ? dynamic(type, as<Value>(object))
                                                       : choice(type, object);
        default:
            return proxy(type, object);
        }
    }

    bool enter() { return ++depth_ <= max_depth_ || refuse_depth(); }

    bool leave() {
        --depth_;
        return true;
    }

    [[gnu::noinline]] bool number(const jsonplug_type& type, const void* object) {
        char digits[longest_number];
        const bool quoted = has(type, JSONPLUG_FEATURE_QUOTED);
        if (type.kind == JSONPLUG_KIND_REAL) {
            const double exact =
                type.size == sizeof(float) ? load<float>(object) : load<double>(object);
            if (!std::isfinite(exact)) {
                return refuse_real(exact);
            }
            const double shown = type.size == sizeof(float) ? widen(load<float>(object)) : exact;
            return quoted ? sink_->string({digits, format_real(shown, digits)})
                          : sink_->real(shown);
        }
        if (has(type, JSONPLUG_FEATURE_SIGNED)) {
            const std::int64_t integer = load_signed(type, object);
            return quoted ? sink_->string(
                                {digits, std::to_chars(digits, std::end(digits), integer).ptr})
                          : sink_->int64(integer);
        }
        const std::uint64_t integer = load_unsigned(type, object);
        return quoted
                   ? sink_->string({digits, std::to_chars(digits, std::end(digits), integer).ptr})
                   : sink_->uint64(integer);
    }

    [[gnu::noinline]] bool text(const jsonplug_type& type, const void* object) {
        if (type.as.text.view != nullptr) {
            const jsonplug_chars chars = type.as.text.view(object);
            if (chars.data == nullptr) {
                return refuse_textless(type);
            }
            return has(type, JSONPLUG_FEATURE_RAW) ? raw(view(chars)) : string(view(chars));
        }
        std::string& buffer = scratch_->text;
        std::size_t size = 0;
        while ((size = type.as.text.format(object, buffer.data(), buffer.size())) > buffer.size()) {
            if (size == SIZE_MAX) {
                return refuse_textless(type);
            }
            buffer.resize(size);
        }
        return sink_->string({buffer.data(), size});
    }

    // Core's writer checks UTF-8 while it copies; for any other, that is a pass of its own.
    static constexpr bool sink_checks_utf8 = std::is_same_v<Sink, TextWriter>;

    bool string(std::string_view content) {
        if constexpr (sink_checks_utf8) {
            return sink_->string(content) || is_utf8(content);
        } else {
            return is_utf8(content) && sink_->string(content);
        }
    }

    bool key(std::string_view content) {
        if constexpr (sink_checks_utf8) {
            return sink_->key(content) || is_utf8(content);
        } else {
            return is_utf8(content) && sink_->key(content);
        }
    }

    [[gnu::noinline]] bool is_utf8(std::string_view content) {
        const std::size_t at = find_invalid_utf8(content);
        return at == std::string_view::npos ||
               refuse(ErrorCode::invalid_encoding,
                      "expected UTF-8, found the byte " + visible(content.substr(at, 1)) +
                          " at offset " + std::to_string(at) + " of the text");
    }

    [[gnu::noinline]] bool raw(std::string_view json) {
        ReferenceParser parser(json, max_depth_ - depth_, scratch_->text);
        if (IgnoreEvents ignore; parser.parse(ignore) == ReferenceParser::End::complete) {
            return sink_->raw(json);
        }
        const Fault& fault = parser.fault();
        return fault.code == ErrorCode::too_deep
                   ? refuse_depth()
                   : refuse(fault.code, "the raw JSON is invalid at offset " +
                                            std::to_string(fault.offset) + ": " + fault.reason);
    }

    bool elements(const jsonplug_type& type, const void* object) {
        const jsonplug_list_type& list = type.as.list;
        if (list.view == nullptr && !has(type, JSONPLUG_FEATURE_FIXED)) {
            std::size_t index = 0;
            return visit(list.visit, object, [&](const void* element) {
                ++index;
                return value(*list.element, element) || failed_at(index - 1);
            });
        }
        const jsonplug_elements all =
            list.view != nullptr ? list.view(object)
                                 : jsonplug_elements{const_cast<void*>(object), list.length};
        for (std::size_t index = 0; index < all.count; ++index) {
            if (!value(*list.element,
                       static_cast<const char*>(all.data) + index * list.element->size)) {
                return failed_at(index);
            }
        }
        return true;
    }

    /// `record` and `tag_key` have the keys that a member for unknown keys must not repeat.
    bool entries(const jsonplug_type& type, const void* object, const jsonplug_type* record,
                 jsonplug_chars tag_key) {
        return visit(type.as.map.visit, object, [&](jsonplug_chars name, const void* mapped) {
            if (name.data == nullptr) {
                return refuse_textless(*type.as.map.key);
            }
            if (record != nullptr && (details_of(*record).find(view(name)) != no_index ||
                                      (tag_key.data != nullptr && view(name) == view(tag_key)))) {
                return refuse(ErrorCode::repeated_key,
                              "the member for unknown keys holds a known one") ||
                       failed_at(view(name));
            }
            return key(view(name)) && (value(*type.as.map.value, mapped) || failed_at(view(name)));
        });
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
            if (((field.flags & JSONPLUG_FIELD_OMIT_NULL) != 0 &&
                 field.type->as.nullable.get(member) == nullptr) ||
                (field.omit != nullptr && field.omit(member))) {
                continue;
            }
            const bool is_sibling =
                (field.flags & (JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED)) != 0;
            if (!key(view(field.name)) ||
                !(is_sibling ? sibling(field, member) : value(*field.type, member))) {
                return failed_at(view(field.name));
            }
        }
        const jsonplug_field* keeper = type.as.record.unknown_keys;
        return keeper == nullptr ||
               entries(*keeper->type, member_of(object, *keeper), &type, tag_key);
    }

    bool sibling(const jsonplug_field& field, const void* variant) {
        std::size_t index = 0;
        const void* held = field.type->as.choice.active(variant, &index);
        if (held == nullptr) {
            return refuse_valueless();
        }
        const bool is_tag = (field.flags & JSONPLUG_FIELD_TAG) != 0;
        if (index == details_of(*field.type).fallback_alternative) {
            const auto& unknown = as<Unknown>(held);
            return is_tag ? has_unknown_tag(*field.type, unknown) && string(unknown.tag)
                          : raw(unknown.body.text);
        }
        const jsonplug_alternative& alternative = field.type->as.choice.alternatives[index];
        return is_tag ? string(view(alternative.tag)) : value(*alternative.type, held);
    }

    bool choice(const jsonplug_type& type, const void* variant) {
        std::size_t index = 0;
        const void* held = type.as.choice.active(variant, &index);
        if (held == nullptr) {
            return refuse_valueless();
        }
        if (index == details_of(type).fallback_alternative) {
            return has_unknown_tag(type, as<Unknown>(held)) && raw(as<Unknown>(held).body.text);
        }
        const jsonplug_alternative& alternative = type.as.choice.alternatives[index];
        const jsonplug_chars tag_key = type.as.choice.tag_key;
        if (tag_key.data == nullptr || alternative.tag.data == nullptr) {
            return value(*alternative.type, held);
        }
        return enter() && sink_->begin_object() && key(view(tag_key)) &&
               string(view(alternative.tag)) && fields(*alternative.type, held, tag_key) &&
               leave() && sink_->end_object();
    }

    /// Otherwise the text would read back as something else.
    [[gnu::noinline]] bool has_unknown_tag(const jsonplug_type& type, const Unknown& unknown) {
        if (details_of(type).find(unknown.tag) != no_index) {
            return refuse(ErrorCode::invalid_value,
                          "the fallback alternative holds the known tag " + in_quotes(unknown.tag));
        }
        Cursor cursor;
        cursor.reset(unknown.body.text);
        const jsonplug_chars tag_key = type.as.choice.tag_key;
        return tag_key.data == nullptr || cursor.tag_inside(view(tag_key)) == unknown.tag ||
               refuse(ErrorCode::invalid_value,
                      "the body of the fallback alternative must be an object with its tag " +
                          in_quotes(unknown.tag));
    }

    bool dynamic(const jsonplug_type& type, const Value& any) {
        if (any.is_array()) {
            return value(*details_of(type).dynamic_array, &any.array());
        }
        return any.is_object() ? value(*details_of(type).dynamic_object, &any.object())
                               : dynamic_scalar(any.storage());
    }

    [[gnu::noinline]] bool dynamic_scalar(const Value::Storage& any) {
        if (const auto* content = std::get_if<std::string>(&any)) {
            return string(*content);
        }
        if (const auto* integer = std::get_if<std::int64_t>(&any)) {
            return sink_->int64(*integer);
        }
        if (const auto* natural = std::get_if<std::uint64_t>(&any)) {
            return sink_->uint64(*natural);
        }
        if (const auto* real = std::get_if<double>(&any)) {
            return std::isfinite(*real) ? sink_->real(*real) : refuse_real(*real);
        }
        if (const auto* big = std::get_if<BigInteger>(&any)) {
            return is_number(big->digits) && classify_number(big->digits).is_integer()
                       ? sink_->raw(big->digits)
                       : refuse(ErrorCode::invalid_value,
                                "expected the digits of an integer, found " +
                                    in_quotes(big->digits));
        }
        const auto* truth = std::get_if<bool>(&any);
        return truth != nullptr ? sink_->boolean(*truth) : sink_->null();
    }

    bool proxy(const jsonplug_type& type, const void* object) {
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
            !value(stand_in_type, stand_in)) {
            return false;
        }
        scratch_->objects.pop();
        return true;
    }

    // The path is gathered on the way out of a failure, so that success pays nothing for it.
    [[gnu::cold, gnu::noinline]] bool failed_at(std::string_view step) {
        steps_.emplace_back(step);
        return false;
    }

    [[gnu::cold, gnu::noinline]] bool failed_at(std::size_t index) {
        return failed_at(std::to_string(index));
    }

    void explain_failure() {
        try {
            rethrow_held_exception();
        } catch (const ConversionError& error) {
            refuse(error.code, error.what());
        }
    }

    [[gnu::cold, gnu::noinline]] bool refuse(ErrorCode code, std::string_view reason) {
        fault_ = Fault{code, std::string(reason)};
        return false;
    }

    [[gnu::cold, gnu::noinline]] bool refuse_depth() {
        return refuse(ErrorCode::too_deep,
                      too_deep(max_depth_).reason + "; do pointers form a cycle?");
    }

    [[gnu::cold, gnu::noinline]] bool refuse_real(double real) {
        return refuse(ErrorCode::not_finite, std::isnan(real)
                                                 ? "expected a finite number, found NaN"
                                                 : "expected a finite number, found infinity");
    }

    [[gnu::cold, gnu::noinline]] bool refuse_textless(const jsonplug_type& type) {
        const TypeDetails& details = details_of(type);
        return details.is_enum
                   ? refuse(ErrorCode::unknown_value,
                            "this value of " + std::string(details.name) + " has no name")
                   : refuse(ErrorCode::out_of_range, "expected a valid date or time in the years "
                                                     "0000 to 9999, in whole nanoseconds");
    }

    bool refuse_valueless() {
        return refuse(ErrorCode::invalid_value, "the variant has lost its value to an exception");
    }

    Sink* sink_;
    WalkerScratch* scratch_;
    std::uint32_t max_depth_;
    std::uint32_t depth_ = 0;
    std::optional<Fault> fault_;
    std::vector<std::string> steps_;
};

} // namespace

WalkResult walk(const jsonplug_type& type, const void* object, const EventSink& sink,
                std::uint32_t max_depth, WalkerScratch& scratch) {
    return Walker<const EventSink>(sink, max_depth, scratch).run(type, object);
}

WalkResult walk(const jsonplug_type& type, const void* object, TextWriter& sink,
                std::uint32_t max_depth, WalkerScratch& scratch) {
    return Walker<TextWriter>(sink, max_depth, scratch).run(type, object);
}

} // namespace jsonplug::detail
