#include "json/partial_reading.hpp"

#include "types/type_plan.hpp"
#include "json/json_source.hpp"

#include <jsonplug/codec/reader.hpp>

// The reader goes through a document's start as through any other. These are its rules for the
// values that are still open.
namespace jsonplug::detail {
namespace {

class PartialSource : public JsonSource {
public:
    PartialSource(std::string_view text, const DocumentStart& start, const Call& call,
                  std::string& unescaped) noexcept
        : JsonSource(text, call.max_depth, unescaped, call.non_finite), text_(text),
          start_(&start) {}

    bool starts_unfinished(At at, std::size_t depth) const noexcept {
        return depth < start_->open.size() && at == text_.data() + start_->open[depth].offset;
    }
    bool ends_unfinished(At end) const noexcept {
        return end != nullptr && end > text_.data() + start_->size;
    }

    /// Whether the fault of an open array or object may still go away.
    bool waits_with(Flaw flaw, std::size_t depth) noexcept {
        // A set refuses an open element that so far equals an earlier one.
        if (flaw == Flaw::thrown && depth + 1 < start_->open.size()) {
            leave_out(depth + 1);
        }
        return flaw != Flaw::thrown;
    }

    /// Whatever reads a string by this takes it for a whole one, such as a tag.
    At read_string(At at, std::string_view& text) {
        const At end = JsonSource::read_string(at, text);
        if (ends_unfinished(end)) {
            leave_out(start_->open.size() - 1);
        }
        return end;
    }

    void leave_out(std::size_t depth) noexcept {
        left_out = std::min(left_out.value_or(depth), depth);
    }

    std::optional<std::size_t> left_out;

private:
    std::string_view text_;
    const DocumentStart* start_;
};

using namespace plan_reading;

/// Whether the start of a string is a value of the type, and not a name, a time or the like.
bool takes_start_of_text(const Node& type) noexcept {
    return type.kind == Kind::text && !type.is_constant && type.text.form == nullptr &&
           !plan_of(type).is_enum && (!type.is_selective || plan_of(type).most_bytes != 0);
}

/// Whether only a whole value can be converted to the type. A draft is written by another node.
bool needs_whole(const Node& type, Token token, const Call& call) noexcept {
    if (type.kind == Kind::proxy || type.kind == Kind::raw || type.written_as != nullptr) {
        return true;
    }
    return token != Token::string
               ? token == Token::array && is_byte_string(type)
               : type.is_quoted || type.kind == Kind::text || type.kind == Kind::decimal ||
                     (type.kind == Kind::real && call.non_finite == NonFinite::text);
}

template <class Reader>
bool has_tag(Reader& reader, const Node& choice, const char* at, Depth depth) {
    PartialSource::Scope scope;
    const char* const first = reader.source.open(at, Container::object, scope, depth);
    if (first == nullptr || reader.source.is_empty(first, Container::object, scope)) {
        return first == nullptr;
    }
    bool is_found = choice.tagging == Tagging::as_key;
    if (Tag tag; !is_found) {
        find_tag(reader, choice, first, scope, depth, tag,
                 [&](const Key& key) { return is_found = key == choice.tag_key; });
    }
    return is_found;
}

/// Whether it is too early to tell the alternative. Where none fits, that is a fault already.
template <class Reader>
bool is_undecided(Reader& reader, const Node& choice, const char* at, Depth depth) {
    if (choice.tagging != Tagging::none) {
        return !has_tag(reader, choice, at, depth);
    }
    // A probe may find that several fit, and leaves it to the read to say so.
    if constexpr (Reader::explains) {
        auto probe = probe_of(reader);
        return std::ranges::count_if(choice.alternatives, [&](const Alternative& alternative) {
                   return read_any(probe, *alternative.node, at, nullptr, depth) != nullptr;
               }) > 1;
    } else {
        return false;
    }
}

template <class Reader>
const char* read_start_of_text(Reader& reader, const Node& type, const char* at, void* object,
                               Depth depth) {
    std::string_view text;
    const char* const end = reader.source.JsonSource::read_string(at, text);
    if (count_characters(text) > type.bounds.max.natural) {
        return refuse(reader, Flaw::wrong_size, &type, at, depth);
    }
    return !Reader::stores || type.text.assign(object, text.data(), text.size(), reader.call)
               ? end
               : refuse(reader, Flaw::thrown, &type, at, depth);
}

template <class Reader>
const char* read_unfinished(Reader& reader, const Node& type, const char* at, void* object,
                            Depth depth) {
    const Token token = reader.source.peek(at);
    if (token == Token::string && takes_start_of_text(type)) {
        return read_start_of_text(reader, type, at, object, depth);
    }
    bool waits = type.kind == Kind::choice && is_undecided(reader, type, at, depth);
    if (needs_whole(type, token, reader.call)) {
        // What has come may be wrong already, and then it is read for the error's sake.
        auto probe = probe_of(reader);
        waits = (token == Token::string && type.kind != Kind::proxy) || is_byte_string(type) ||
                dispatch(probe, type.read_op, type, at, nullptr, depth) != nullptr;
    }
    if (!waits) {
        return dispatch(reader, type.read_op, type, at, object, depth);
    }
    // What a probe cannot tell may belong to an alternative that loses.
    if constexpr (Reader::explains) {
        reader.source.leave_out(depth);
        return nullptr;
    } else {
        return look_past(reader, at, depth);
    }
}

} // namespace

std::optional<std::size_t> explain_start(const Node& type, std::string_view text,
                                         const DocumentStart& start, void* object, Call& call,
                                         std::string& unescaped) {
    PlanExplainer<PartialSource> reader(call, text, start, call, unescaped);
    reader.read_root(&type, reader.source().start(), object);
    return reader.source().left_out;
}

} // namespace jsonplug::detail
