#include "settings/trees.hpp"

#include "backend/engine.hpp"
#include "dynamic/tape_reading.hpp"
#include "text/untyped.hpp"
#include "text/utf8.hpp"
#include "types/scalars.hpp"
#include "json/relaxed.hpp"
#include "json/strings.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::detail {
namespace {

/// For valid JSON.
const Part& add_json(std::string_view text, SyntaxTree& tree, std::size_t base) {
    const Part* latest = nullptr;
    std::string scratch;
    for (std::size_t at = 0, end = 0;
         (at = text.find_first_not_of(" \t\r\n,:", end)) != text.npos;) {
        const char first = text[at];
        end = at + 1;
        if (first == '[' || first == '{') {
            first == '[' ? tree.open_array(base + at) : tree.open_object(base + at);
        } else if (first == ']' || first == '}') {
            latest = &tree.close(base + end);
        } else if (first == '"') {
            const StringScan scan = scan_string(text, at, scratch);
            end = scan.end;
            latest = &tree.add(Item::string(scan.content), base + at, base + end);
        } else {
            end = std::min(text.find_first_of(" \t\r\n,]}", at), text.size());
            latest = &tree.add(first == 'n' ? Item::null()
                               : first == 't' || first == 'f'
                                   ? Item::boolean(first == 't')
                                   : Item::spelt_number(text.substr(at, end - at)),
                               base + at, base + end);
        }
    }
    return *latest; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): there is a value.
}

const Part& add_tape(TapeNode value, const TapeBuilder& builder, SyntaxTree& tree,
                     std::size_t base) {
    const std::size_t begin =
        base + builder.offset_of(static_cast<std::size_t>(value.words() - builder.root().words()));
    if (!value.is_container()) {
        Item item =
            value.item().with(value.has(node::holds_anchor) ? JSONPLUG_ITEM_HOLDS_ANCHOR : 0);
        if (value.kind() == node::integer_key) {
            item.text = {value.text().data(), value.text().size()};
        }
        return tree.add(item, begin, begin);
    }
    const bool is_array = value.kind() == node::array;
    is_array ? tree.open_array(begin) : tree.open_object(begin);
    TapeNode child = value.first();
    for (std::size_t left = value.count() * (is_array ? 1 : 2); left != 0; --left) {
        add_tape(std::exchange(child, child.next()), builder, tree, base);
    }
    return tree.close(begin);
}

bool send_part(const Part& part, TapeBuilder& builder) {
    if (!part.item.begins_container()) {
        return send_item(part, builder);
    }
    return (part.is_array() ? builder.begin_array() : builder.begin_object()) &&
           std::ranges::all_of(part.children,
                               [&](const Part* child) { return send_part(*child, builder); }) &&
           (part.is_array() ? builder.end_array() : builder.end_object());
}

using Member = std::pair<std::string_view, const Part*>;

/// The elements of an array, or the members of an object in the order of their keys.
std::vector<Member> in_order(const Part& container) {
    std::vector<Member> members;
    members.reserve(container.size());
    for (std::size_t index = 0; index < container.size(); ++index) {
        members.emplace_back(container.is_object() ? container.key(index).item.view() : "",
                             &container.value(index));
    }
    if (container.is_object()) {
        std::ranges::sort(members, {}, &Member::first);
    }
    return members;
}

bool is_same_item(const Item& a, const Item& b) {
    const auto typed = [](const Item& item, std::string& digits) {
        return item.kind == JSONPLUG_ITEM_UNTYPED ? usual_item(item.view(), digits) : item;
    };
    // This also covers NaN and foreign values, which equal nothing.
    if (a.kind == b.kind && a.text.size != 0 && a.view() == b.view()) {
        return true;
    }
    std::string digits_of_a;
    std::string digits_of_b;
    return (std::isnan(a.real) && std::isnan(b.real)) ||
           is_same_scalar(typed(a, digits_of_a), typed(b, digits_of_b));
}

} // namespace

const Part& parse_tree(const JsonObjectSerializer& format, std::string_view text, SyntaxTree& tree,
                       std::size_t base) {
    const Engine& engine = Engine::of(format);
    const std::string_view bytes = engine.is_text() ? without_mark(text) : text;
    base += text.size() - bytes.size();
    if (engine.is_json()) {
        std::string blanked(bytes);
        blank_relaxed_syntax(blanked, as_people_type);
        if (skip_space(blanked, 0) == blanked.size()) {
            tree.open_object(base);
            return tree.close(base);
        }
        format.deserialize<RawJson>(text, as_people_type);
        return add_json(blanked, tree, base);
    }
    try {
        Session session(engine.reader());
        session->start_reading(engine.limits(), {}, text.size());
        session.used_for(text.size());
        if ((engine.is_text() ? find_invalid_utf8(bytes) == std::string_view::npos
                              : !text.empty()) &&
            parse_to_tape(engine.reader(), *session, {bytes.empty() ? "" : bytes, text},
                          type_of<std::map<std::string, bool>>().descriptor())) {
            return add_tape(session->builder.root(), session->builder, tree, base);
        }
    } catch (const BackendFailure& failure) {
        throw backend_failure(engine.reader(), failure);
    }
    // A read has the words for it.
    const std::vector<Error> errors = format.find_errors<Value>(text);
    throw errors.empty()
        ? Error(ErrorCode::backend_failure, "the format has refused a text that it then read")
        : errors.back();
}

void locate(std::size_t offset, TapeBuilder& builder) {
    TapeBuilder::more_events.locate(&builder, offset);
}

bool send_item(const Part& part, TapeBuilder& builder) {
    locate(part.begin, builder);
    return builder.item(part.item);
}

std::vector<Error> read_sent(const std::function<void(TapeBuilder&)>& send, const Node& type,
                             void* object, const Limits& limits, const ReadOptions& options,
                             std::size_t input_size) {
    struct : Workspace {
    } call;
    call.is_json = false;
    call.start_reading(limits, options, input_size);
    call.builder.start(limits.max_depth);
    send(call.builder);
    if (call.builder.state() == TapeBuilder::State::no_memory) {
        throw std::bad_alloc();
    }
    call.builder.cut();
    const Subject subject{.origins = &call.builder, .most_errors = most_errors};
    call.start_explaining(subject);
    return call.finish_explaining(explain_tape(type, call.builder.root(), object, call));
}

Result<void> read_part(const Part& part, const Node& type, void* object) {
    const std::vector<Error> errors =
        read_sent([&](TapeBuilder& builder) { send_part(part, builder); }, type, object,
                  {Limits::highest_max_depth}, {}, static_cast<std::size_t>(part.weight));
    return errors.empty() ? Result<void>() : errors.front();
}

bool is_same_value(const Part& a, const Part& b) {
    if (&a == &b) {
        return true;
    }
    if (a.item.begins_container() || b.item.begins_container()) {
        return a.item.kind == b.item.kind && a.size() == b.size() &&
               std::ranges::equal(in_order(a), in_order(b), [](const Member& x, const Member& y) {
                   return x.first == y.first && is_same_value(*x.second, *y.second);
               });
    }
    return is_same_item(a.item, b.item);
}

} // namespace jsonplug::detail
