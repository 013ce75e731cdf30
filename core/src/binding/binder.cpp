#include "binding/binder.hpp"

#include "binding/binder_scalars.hpp"
#include "dynamic/tape_replay.hpp"
#include "text/digits.hpp"

#include <jsonplug/common/lookup.hpp>

#include <utility>

// The binder's events: where each value goes, and the stack of open arrays and objects.
namespace jsonplug::detail {

const jsonplug_type Binder::ignored_type{};
const jsonplug_type Binder::tag_type{};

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

bool Binder::foreign_scalar(TapeNode node) noexcept {
    return Events::pass<&Binder::on_foreign>(this, node) != JSONPLUG_STOP;
}

bool Binder::integer_key(std::string_view digits) noexcept {
    return Events::pass<&Binder::on_integer_key>(this, digits) != JSONPLUG_STOP;
}

void Binder::start(const ReadJob& job, LookAhead& look_ahead) {
    if (frames_.empty()) {
        grow_stacks();
    }
    top_ = frames_.data();
    top_->count = 0;
    top_->due = {job.type, job.object};
    state_ = State::reading;
    exception_ = nullptr;
    faults_ = 0;
    has_value_ended_ = false;
    seen_.clear();
    pending_.clear();
    settled_.clear();
    look_ahead_ = &look_ahead;
    max_depth_ = job.max_depth;
    options_ = job.options;
}

void Binder::abandon() noexcept {
    if (document_.type != nullptr) {
        close_document(false);
    }
    for (const Frame* frame = top_; frame != frames_.data(); --frame) {
        if (frame->filler != nullptr) {
            frame->filler->reset();
        }
    }
    scratch_.clear();
}

[[gnu::noinline]] void Binder::grow_stacks() {
    const std::size_t size = std::max<std::size_t>(16, 2 * frames_.size());
    fillers_.resize(size);
    frames_.resize(size);
}

/// The type of the value that is due, where that is known at a glance.
inline const jsonplug_type* Binder::next_type() const noexcept {
    const Frame& frame = *top_;
    const bool is_list = frame.mode == Mode::list || frame.mode == Mode::fixed_list;
    return is_list && frame.due.type == nullptr ? frame.type->as.list.element : frame.due.type;
}

/// Finds the slot that takes the value which begins with `token`.
[[gnu::always_inline]] inline bool Binder::begin_value(Slot& slot, Token token,
                                                       const Number* number) {
    if (!next_slot(slot)) {
        return false;
    }
    declared_ = slot.type;
    const std::uint32_t kind = slot.type->kind;
    const bool wraps = kind == JSONPLUG_KIND_NULLABLE || kind == JSONPLUG_KIND_CHOICE ||
                       kind == JSONPLUG_KIND_PROXY || kind == JSONPLUG_KIND_DOCUMENT ||
                       has(*slot.type, JSONPLUG_FEATURE_RAW);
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
    if (frame.mode == Mode::list && index < frame.size) {
        if (frame.filler == nullptr) {
            start_filling();
        }
        slot = {frame.type->as.list.element, (*frame.filler)->next()};
        return slot.object != nullptr || list_failed();
    }
    if (frame.mode == Mode::fixed_list && index < frame.size) {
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
    top_->filler = &fillers_[depth()];
    top_->filler->emplace(arena_, *top_->type, top_->object);
}

[[gnu::noinline]] bool Binder::next_other_element(Slot& slot) {
    const Frame& frame = *top_;
    const std::size_t index = frame.count - 1;
    switch (frame.mode) {
    case Mode::positional:
        if (index < frame.size) {
            const jsonplug_field& field = fields_of(*frame.type)[index];
            slot = has_flag(field, JSONPLUG_FIELD_WRITE_ONLY)
                       ? ignored
                       : Slot{field.type, member_of(frame.object, field)};
            return true;
        }
        [[fallthrough]];
    case Mode::list:
    case Mode::fixed_list:
        return refuse(wrong_length(*frame.type, frame.count));
    case Mode::document_array:
    case Mode::ignored_array:
        slot = {frame.type, nullptr};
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
    if (!take_null_as_absent() || !begin_value(slot, Token::null)) {
        return false;
    }
    if (Value* value = dynamic_value(*slot.type, slot.object)) {
        *value = nullptr;
    } else if (slot.type->kind == JSONPLUG_KIND_DOCUMENT) {
        return added_to_document(document_builder_.null()) && finish_value();
    } else if (slot.type != &ignored_type) {
        return refuse_token(Token::null);
    }
    return finish_value();
}

bool Binder::on_boolean(bool truth) {
    Slot slot{};
    return begin_value(slot, Token::boolean) && store_boolean(slot, truth) && finish_value();
}

// The commonest cases go first, so that they need no classifying.
[[gnu::always_inline]] inline bool Binder::on_number_text(std::string_view text) {
    const jsonplug_type* type = next_type();
    if (type != nullptr && type->kind == JSONPLUG_KIND_REAL && type->size == sizeof(double) &&
        type->features == 0) {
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
    Slot slot{};
    return begin_value(slot, number.is_integer() ? Token::integer : Token::real, &number) &&
           store_number(slot, number) && finish_value();
}

[[gnu::always_inline]] inline bool Binder::on_string(std::string_view text) {
    Slot slot{};
    return begin_value(slot, Token::string) && store_string(slot, text) && finish_value();
}

// A Document keeps such a node as it is. Anything else gets what JSON shows for it.
bool Binder::on_foreign(TapeNode node) {
    const bool is_number = !node.has_form() && node.kind() != unreadable_node;
    const Number number = node.kind() == JSONPLUG_NODE_INT64 ? Number::of(node.int64())
                          : is_number ? Number{.form = Number::Form::real, .real = node.real()}
                                      : Number{};
    const Token token = !is_number            ? Token::string
                        : number.is_integer() ? Token::integer
                                              : Token::real;
    Slot slot{};
    if (!begin_value(slot, token, is_number ? &number : nullptr)) {
        return false;
    }
    const jsonplug_type& type = *slot.type;
    if (&type == &ignored_type) {
        return finish_value();
    }
    if (type.kind == JSONPLUG_KIND_DOCUMENT && node.kind() != unreadable_node) {
        return added_to_document(replay_scalar(node, document_builder_)) && finish_value();
    }
    if (std::optional<Fault> fault = unreadable_fault(node)) {
        return refuse(std::move(*fault));
    }
    if (node.kind() == JSONPLUG_NODE_BYTES && !takes_bytes(type) &&
        !has(type, JSONPLUG_FEATURE_DYNAMIC)) {
        return refuse(unwanted_bytes(&type == &tag_type ? nullptr : declared_));
    }
    return (is_number ? store_number(slot, number) : store_string(slot, node.form_text())) &&
           finish_value();
}

bool Binder::on_skipped() {
    return std::exchange(top_->due.type, nullptr) == &ignored_type || out_of_order();
}

inline bool Binder::push(Mode mode, Slot slot) {
    const std::size_t open = depth();
    if (open >= max_depth_) {
        return refuse(too_deep(max_depth_));
    }
    if (top_ == &frames_.back()) [[unlikely]] {
        grow_stacks();
        top_ = &frames_[open];
    }
    // Member by member, for GCC would clear the whole with a slow `rep stos`.
    Frame& frame = *++top_;
    frame.mode = mode;
    frame.has_inner_tag = false;
    frame.next_field = 0;
    frame.type = slot.type;
    frame.object = slot.object;
    frame.count = 0;
    frame.size = 0;
    frame.due.type = nullptr;
    frame.field = nullptr;
    frame.choice = mode == Mode::tagged ? slot.type : nullptr;
    frame.filler = nullptr;
    frame.seen = 0;
    frame.first_word = seen_.size();
    frame.first_pending = pending_.size();
    frame.faults_before = faults_;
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
    if (type.kind == JSONPLUG_KIND_LIST || has(type, JSONPLUG_FEATURE_POSITIONAL)) {
        const Mode mode = type.kind != JSONPLUG_KIND_LIST     ? Mode::positional
                          : has(type, JSONPLUG_FEATURE_FIXED) ? Mode::fixed_list
                                                              : Mode::list;
        if (!push(mode, slot)) {
            return false;
        }
        top_->size = length_of(type).max.natural;
        return true;
    }
    if (type.kind == JSONPLUG_KIND_DOCUMENT) {
        return push(Mode::document_array, slot) &&
               added_to_document(document_builder_.begin_array());
    }
    return &type == &ignored_type ? push(Mode::ignored_array, slot) : refuse_token(Token::array);
}

[[gnu::always_inline]] inline bool Binder::on_end_array() {
    const Frame& frame = *top_;
    switch (frame.mode) {
    case Mode::list:
        return close_list() && pop();
    case Mode::fixed_list:
        return frame.count == frame.size ? pop() : refuse(wrong_length(*frame.type, frame.count));
    case Mode::positional:
        return restore_fields(frame.count) && check_record() && pop();
    case Mode::document_array:
        return added_to_document(document_builder_.end_array()) && pop();
    case Mode::ignored_array:
        return pop();
    default:
        return out_of_order();
    }
}

[[gnu::always_inline]] inline bool Binder::close_list() {
    const Frame& frame = *top_;
    if (has(*frame.type, JSONPLUG_FEATURE_BOUNDED) && !allows_size(*frame.type, frame.count)) {
        return refuse(wrong_length(*frame.type, frame.count));
    }
    if (frame.filler == nullptr) {
        frame.type->as.list.truncate(frame.object, 0);
        return true;
    }
    // Placing elements may compare or hash them, so those around a bad value are dropped.
    if (frame.faults_before == faults_ && !(*frame.filler)->finish()) {
        return list_failed();
    }
    frame.filler->reset();
    return true;
}

bool Binder::on_begin_object() {
    Slot slot{};
    if (!begin_value(slot, Token::object)) {
        return false;
    }
    const jsonplug_type& type = *slot.type;
    if (has_named_fields(type)) {
        return push(Mode::record, slot) && open_record(slot);
    }
    if (type.kind == JSONPLUG_KIND_MAP) {
        type.as.map.clear(slot.object);
        return push(Mode::map, slot);
    }
    if (type.kind == JSONPLUG_KIND_CHOICE && type.as.choice.tag_key.data != nullptr) {
        return push(Mode::tagged, slot);
    }
    if (has(type, JSONPLUG_FEATURE_TAG_AS_KEY)) {
        return push(Mode::keyed, slot);
    }
    if (type.kind == JSONPLUG_KIND_DOCUMENT) {
        return push(Mode::document_object, slot) &&
               added_to_document(document_builder_.begin_object());
    }
    return &type == &ignored_type ? push(Mode::ignored_object, slot) : refuse_token(Token::object);
}

bool Binder::on_end_object() {
    const Frame& frame = *top_;
    if (!frame.is_object() || frame.due.type != nullptr) {
        return out_of_order();
    }
    if (frame.choice != nullptr && !frame.has_inner_tag) {
        return refuse(missing_field(view(frame.choice->as.choice.tag_key)));
    }
    switch (frame.mode) {
    case Mode::record:
        return close_record() && pop();
    case Mode::map:
        return close_map(*frame.type) && pop();
    case Mode::keyed:
        return frame.count > 0 ? pop() : refuse(missing_tag_key(*frame.type));
    case Mode::document_object:
        return added_to_document(document_builder_.end_object()) && pop();
    default:
        return pop();
    }
}

} // namespace jsonplug::detail
