#include "binding/binder.hpp"

#include "binding/expectations.hpp"
#include "text/digits.hpp"
#include "types/integers.hpp"

#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/value.hpp>

#include <cmath>
#include <utility>

namespace jsonplug::detail {
namespace {

constexpr jsonplug_type type_of_kind(std::uint32_t kind) {
    jsonplug_type type{};
    type.kind = kind;
    return type;
}

/// The only choice that scalar tokens can still face after unwrapping.
Value* dynamic_value(const jsonplug_type& type, void* object) {
    return has(type, JSONPLUG_FEATURE_DYNAMIC) ? static_cast<Value*>(object) : nullptr;
}

bool store_dynamic(Value& value, const Number& number) {
    switch (number.form) {
    case Number::Form::natural:
        value = number.bits;
        return true;
    case Number::Form::negative:
        value = static_cast<std::int64_t>(number.bits);
        return true;
    case Number::Form::big:
        value = BigInteger{std::string(number.text)};
        return true;
    default:
        const double real = number.to_double();
        value = real;
        return std::isfinite(real);
    }
}

} // namespace

const jsonplug_type Binder::ignored_type = type_of_kind(ignored_kind);
const jsonplug_type Binder::tag_type = type_of_kind(tag_kind);

/// The receiver behind the C table: nothing after a stop gets in, and no exception gets out.
struct Binder::Events {
    template <auto Event, class... Arguments>
    [[gnu::always_inline]] static jsonplug_flow pass(void* context,
                                                     const Arguments&... arguments) noexcept {
        Binder& binder = *static_cast<Binder*>(context);
        if (binder.state_ == State::reading) [[likely]] {
            try {
                return (binder.*Event)(arguments...);
            } catch (...) {
                binder.catch_exception();
            }
        }
        return JSONPLUG_STOP;
    }

    static constexpr jsonplug_events table{
        .null = [](void* c) { return pass<&Binder::on_null>(c); },
        .boolean = [](void* c, bool value) { return pass<&Binder::on_boolean>(c, value); },
        .int64 = [](void* c,
                    std::int64_t value) { return pass<&Binder::on_number>(c, Number::of(value)); },
        .uint64 =
            [](void* c, std::uint64_t value) {
                return pass<&Binder::on_number>(c, Number{.bits = value});
            },
        .real =
            [](void* c, double value) {
                return pass<&Binder::on_number>(c,
                                                Number{.form = Number::Form::real, .real = value});
            },
        .number =
            [](void* c, const char* text, std::size_t size) {
                return pass<&Binder::on_number_text>(c, std::string_view(text, size));
            },
        .string =
            [](void* c, const char* text, std::size_t size) {
                return pass<&Binder::on_string>(c, std::string_view(text, size));
            },
        .key =
            [](void* c, const char* text, std::size_t size) {
                return pass<&Binder::on_key>(c, std::string_view(text, size));
            },
        .begin_array = [](void* c) { return pass<&Binder::on_begin_array>(c); },
        .end_array = [](void* c) { return pass<&Binder::on_end_array>(c); },
        .begin_object = [](void* c) { return pass<&Binder::on_begin_object>(c); },
        .end_object = [](void* c) { return pass<&Binder::on_end_object>(c); },
        .skipped = [](void* c) { return pass<&Binder::on_skipped>(c); },
        .raw = [](void* c, const char* /*text*/, std::size_t /*size*/) -> jsonplug_flow {
            return static_cast<Binder*>(c)->out_of_order();
        },
    };
};

jsonplug_sink Binder::sink() noexcept {
    return {&Events::table, this};
}

void Binder::start(const jsonplug_type& type, void* object, std::string_view text,
                   std::uint32_t max_depth, const ReadOptions& options) {
    if (frames_.empty()) {
        grow_stacks();
    }
    top_ = frames_.data();
    top_->open(Mode::root, {}, 0, 0);
    top_->due = {&type, object};
    state_ = State::reading;
    exception_ = nullptr;
    seen_.clear();
    pending_.clear();
    cursor_.reset(text);
    max_depth_ = max_depth;
    options_ = options;
}

void Binder::abandon() noexcept {
    for (const Frame* frame = top_; frame != frames_.data(); --frame) {
        if (frame->filler != nullptr) {
            frame->filler->reset();
        }
    }
    scratch_.clear();
}

void Binder::finish() {
    abandon();
    if (exception_) {
        std::rethrow_exception(std::exchange(exception_, nullptr));
    }
}

[[gnu::noinline]] void Binder::grow_stacks() {
    const std::size_t size = std::max<std::size_t>(16, 2 * frames_.size());
    fillers_.resize(size);
    frames_.resize(size);
}

/// The type of the value that is due, where that is known at a glance.
inline const jsonplug_type* Binder::next_type() const noexcept {
    const Frame& frame = *top_;
    return frame.mode == Mode::list || frame.mode == Mode::fixed_list ? frame.type->as.list.element
                                                                      : frame.due.type;
}

/// Finds the slot that takes the value which begins with `token`.
[[gnu::always_inline]] inline bool Binder::begin_value(Slot& slot, Token token,
                                                       const Number* number) {
    if (!next_slot(slot)) {
        return false;
    }
    declared_ = slot.type;
    const bool wraps =
        slot.type->kind == JSONPLUG_KIND_NULLABLE || slot.type->kind == JSONPLUG_KIND_CHOICE ||
        slot.type->kind == JSONPLUG_KIND_PROXY || has(*slot.type, JSONPLUG_FEATURE_RAW);
    if (!wraps) [[likely]] {
        return true;
    }
    // By way of a copy, so that the caller's slot can stay in registers.
    Slot inner = slot;
    const bool unwrapped = unwrap(inner, token, number);
    slot = inner;
    return unwrapped;
}

[[gnu::always_inline]] inline bool Binder::next_slot(Slot& slot) {
    Frame& frame = *top_;
    if (frame.due.type != nullptr) {
        slot = {std::exchange(frame.due.type, nullptr), frame.due.object};
        return true;
    }
    const std::size_t index = frame.count++;
    if (frame.mode == Mode::list) {
        if (frame.filler == nullptr) {
            start_filling();
        }
        slot = {frame.type->as.list.element, (*frame.filler)->next()};
        return slot.object != nullptr || descriptor_failed();
    }
    if (frame.mode == Mode::fixed_list && index < frame.type->as.list.length) {
        const jsonplug_type* element = frame.type->as.list.element;
        slot = {element, static_cast<char*>(frame.object) + index * element->size};
        return true;
    }
    Slot other{};
    const bool found = next_other_element(other);
    slot = other;
    return found;
}

[[gnu::noinline]] void Binder::start_filling() {
    top_->filler = &fillers_[static_cast<std::size_t>(top_ - frames_.data())];
    top_->filler->emplace(arena_, *top_->type, top_->object);
}

[[gnu::noinline]] bool Binder::next_other_element(Slot& slot) {
    const Frame& frame = *top_;
    const std::size_t index = frame.count - 1;
    switch (frame.mode) {
    case Mode::fixed_list:
        return refuse(wrong_length(*frame.type, index + 1));
    case Mode::positional:
        if (const auto fields = fields_of(*frame.type); index < fields.size()) {
            const bool write_only = (fields[index].flags & JSONPLUG_FIELD_WRITE_ONLY) != 0;
            slot = write_only ? ignored
                              : Slot{fields[index].type, member_of(frame.object, fields[index])};
            return true;
        }
        return refuse(wrong_length(*frame.type, index + 1));
    case Mode::ignored_array:
        slot = ignored;
        return true;
    default:
        return out_of_order();
    }
}

inline bool Binder::finish_value() {
    return pending_.empty() || finish_pending();
}

bool Binder::on_null() {
    Slot slot{};
    if (!begin_value(slot, Token::null)) {
        return false;
    }
    if (Value* value = dynamic_value(*slot.type, slot.object)) {
        *value = nullptr;
    } else if (slot.type != &ignored_type) {
        return refuse_token(Token::null);
    }
    return finish_value();
}

bool Binder::on_boolean(bool truth) {
    Slot slot{};
    if (!begin_value(slot, Token::boolean)) {
        return false;
    }
    if (slot.type->kind == JSONPLUG_KIND_BOOL) {
        store(slot.object, truth);
    } else if (Value* value = dynamic_value(*slot.type, slot.object)) {
        *value = truth;
    } else if (slot.type != &ignored_type) {
        return refuse_token(Token::boolean);
    }
    return finish_value();
}

// The commonest cases go first, so that they need no classifying.
[[gnu::always_inline]] inline bool Binder::on_number_text(std::string_view text) {
    const jsonplug_type* type = next_type();
    if (type != nullptr && type->kind == JSONPLUG_KIND_REAL && type->size == sizeof(double)) {
        if (double value = 0; read_short_fraction(text, value)) {
            Slot slot{};
            if (!next_slot(slot)) {
                return false;
            }
            store(slot.object, value);
            return true;
        }
    } else if (std::uint64_t value = 0; read_short_natural(text, value)) {
        return on_number({.bits = value, .text = text});
    }
    return on_any_number(classify_number(text));
}

[[gnu::noinline]] bool Binder::on_any_number(const Number& number) {
    return on_number(number);
}

[[gnu::always_inline]] inline bool Binder::on_number(const Number& number) {
    const Token token = number.is_integer() ? Token::integer : Token::real;
    Slot slot{};
    if (!begin_value(slot, token, &number)) {
        return false;
    }
    if (slot.type->kind == JSONPLUG_KIND_INTEGER || slot.type->kind == JSONPLUG_KIND_REAL) {
        return store_number(slot, number) && finish_value();
    }
    if (Value* value = dynamic_value(*slot.type, slot.object)) {
        return store_dynamic(*value, number) ? finish_value()
                                             : refuse(unfit_number(*slot.type, number));
    }
    return slot.type == &ignored_type ? finish_value() : refuse_token(token);
}

inline bool Binder::store_number(Slot slot, const Number& number) {
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_REAL) {
        if (type.size == sizeof(float)) {
            return store_float(slot, number);
        }
        const double value = number.to_double();
        store(slot.object, value);
        return std::isfinite(value) || refuse(unfit_number(type, number));
    }
    Number integer{number.form, number.bits};
    if (!number.is_integer()) {
        // Below 2^53 every integer has a double of its own.
        if (const double value = number.to_double();
            std::abs(value) < 0x1p53 && value == std::trunc(value)) {
            integer = Number::of(static_cast<std::int64_t>(value));
        }
    }
    store_integer(type, slot.object, integer);
    return fits(type, integer) || refuse(unfit_number(type, number));
}

bool Binder::store_float(Slot slot, const Number& number) {
    float value = 0;
    if (number.form == Number::Form::natural) {
        value = static_cast<float>(number.bits);
    } else if (number.form == Number::Form::negative) {
        value = static_cast<float>(static_cast<std::int64_t>(number.bits));
    } else if (!number.text.empty()) {
        value = parse_float(number.text);
    } else {
        value = may_round_twice(number.real) ? parse_float(seek(*top_).value())
                                             : static_cast<float>(number.real);
    }
    store(slot.object, value);
    return std::isfinite(value) || refuse(unfit_number(*slot.type, number));
}

[[gnu::always_inline]] inline bool Binder::on_string(std::string_view text) {
    Slot slot{};
    if (!begin_value(slot, Token::string)) {
        return false;
    }
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_TEXT) {
        if (!type.as.text.assign(slot.object, text.data(), text.size())) {
            rethrow_held_exception();
            return refuse(unknown_name(type, text));
        }
    } else if (&type == &tag_type) {
        return on_tag(static_cast<const jsonplug_field*>(slot.object), text);
    } else if (Value* value = dynamic_value(type, slot.object)) {
        *value = text;
    } else if (has(type, JSONPLUG_FEATURE_QUOTED) && is_number(text)) {
        return store_number(slot, classify_number(text)) && finish_value();
    } else if (&type != &ignored_type) {
        return refuse_token(Token::string, text);
    }
    return finish_value();
}

bool Binder::on_skipped() {
    return std::exchange(top_->due.type, nullptr) == &ignored_type || out_of_order();
}

inline bool Binder::push(Mode mode, Slot slot) {
    const auto depth = static_cast<std::size_t>(top_ - frames_.data());
    if (depth >= max_depth_) {
        return refuse(too_deep(max_depth_));
    }
    if (top_ == &frames_.back()) [[unlikely]] {
        grow_stacks();
        top_ = &frames_[depth];
    }
    ++top_;
    top_->open(mode, slot, seen_.size(), pending_.size());
    return true;
}

inline bool Binder::pop() {
    --top_;
    return finish_value();
}

[[gnu::always_inline]] inline bool Binder::on_begin_array() {
    Slot slot{};
    if (!begin_value(slot, Token::array)) {
        return false;
    }
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_LIST) {
        return push(has(type, JSONPLUG_FEATURE_FIXED) ? Mode::fixed_list : Mode::list, slot);
    }
    if (has(type, JSONPLUG_FEATURE_POSITIONAL)) {
        return push(Mode::positional, slot);
    }
    return &type == &ignored_type ? push(Mode::ignored_array, slot) : refuse_token(Token::array);
}

[[gnu::always_inline]] inline bool Binder::on_end_array() {
    const Frame& frame = *top_;
    switch (frame.mode) {
    case Mode::list:
        if (frame.filler == nullptr) {
            frame.type->as.list.truncate(frame.object, 0);
        } else if ((*frame.filler)->finish()) {
            frame.filler->reset();
        } else {
            return descriptor_failed();
        }
        return pop();
    case Mode::fixed_list:
        return frame.count == frame.type->as.list.length
                   ? pop()
                   : refuse(wrong_length(*frame.type, frame.count));
    case Mode::positional:
        return restore_fields(frame.count) && pop();
    case Mode::ignored_array:
        return pop();
    default:
        return out_of_order();
    }
}

bool Binder::on_begin_object() {
    Slot slot{};
    if (!begin_value(slot, Token::object)) {
        return false;
    }
    const jsonplug_type& type = *slot.type;
    if (type.kind == JSONPLUG_KIND_RECORD && !has(type, JSONPLUG_FEATURE_POSITIONAL)) {
        return push(Mode::record, slot) && open_record(slot);
    }
    if (type.kind == JSONPLUG_KIND_MAP) {
        type.as.map.clear(slot.object);
        return push(Mode::map, slot);
    }
    if (type.kind == JSONPLUG_KIND_CHOICE && type.as.choice.tag_key.data != nullptr) {
        return push(Mode::tagged, slot);
    }
    return &type == &ignored_type ? push(Mode::ignored_object, slot) : refuse_token(Token::object);
}

bool Binder::on_end_object() {
    const Frame& frame = *top_;
    if (!frame.is_object() || frame.due.type != nullptr) {
        return out_of_order();
    }
    if (frame.choice != nullptr && !frame.tag_seen) {
        return refuse(missing_field(view(frame.choice->as.choice.tag_key)));
    }
    return (frame.mode != Mode::record || close_record()) && pop();
}

bool Binder::refuse(Fault fault) {
    fault_ = std::move(fault);
    state_ = State::refused;
    return false;
}

bool Binder::refuse_token(Token token, std::string_view text) {
    return refuse(declared_ == &tag_type ? tag_not_a_string(token)
                                         : mismatch(*declared_, token, text));
}

bool Binder::out_of_order() noexcept {
    state_ = state_ == State::reading ? State::out_of_order : state_;
    return false;
}

bool Binder::descriptor_failed() {
    rethrow_held_exception();
    throw std::bad_alloc();
}

void Binder::catch_exception() noexcept {
    try {
        try {
            throw;
        } catch (const ConversionError& error) {
            refuse({error.code, error.what()});
        }
    } catch (...) {
        exception_ = std::current_exception();
        state_ = State::threw;
    }
}

} // namespace jsonplug::detail
