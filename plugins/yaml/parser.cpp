#include "events.hpp"
#include "merge_keys.hpp"

#include <map>

// From libyaml's events to a tree. The library leaves tags, aliases and merge keys to its caller.
namespace jsonplug::yaml {
namespace {

constexpr std::string_view standard_tag = "tag:yaml.org,2002:";

std::string_view view_of(const yaml_char_t* text) noexcept {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// As it is usually written, such as !!str.
std::string short_tag(const yaml_char_t* tag) {
    const std::string_view name = view_of(tag);
    return name.starts_with(standard_tag) ? "!!" + std::string(name.substr(standard_tag.size()))
                                          : std::string(name);
}

bool is_null(std::string_view text) noexcept {
    return text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
}

/// A key is a text as it is written, but an integer in its usual spelling stays one.
Item key_item(std::string_view text, bool is_plain) noexcept {
    if (!is_plain) {
        return Item::string(text);
    }
    const Item integer = Item::integer_of(text);
    Item key = text.size() < 19 && text != "-0" && codec::KeyDigits().of(integer) == text
                   ? integer
                   : Item::string(text);
    key.text = {text.data(), text.size()};
    return key;
}

class Parser {
public:
    Parser(std::string_view text, SyntaxTree& tree) : text_(text), events_(text), tree_(tree) {}

    void parse() {
        for (;;) {
            const yaml_event_t& event = events_.next();
            switch (event.type) {
            case YAML_STREAM_END_EVENT:
                return;
            case YAML_DOCUMENT_START_EVENT:
                if (tree_.root() != nullptr) {
                    throw TextFault{"a second document starts here; read_records reads several",
                                    events_.begin()};
                }
                break;
            case YAML_SCALAR_EVENT:
                add_scalar(event);
                break;
            case YAML_ALIAS_EVENT:
                add_alias(view_of(event.data.alias.anchor));
                break;
            case YAML_SEQUENCE_START_EVENT:
                open(false, event.data.sequence_start,
                     event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
                break;
            case YAML_MAPPING_START_EVENT:
                open(true, event.data.mapping_start,
                     event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
                break;
            case YAML_SEQUENCE_END_EVENT:
            case YAML_MAPPING_END_EVENT:
                close();
                break;
            default:
                break;
            }
        }
    }

private:
    struct Open {
        /// Not empty if it is none of JSON's kinds.
        std::string tag;
        bool has_merge_key = false;
    };

    [[noreturn]] void refuse_key(const std::string& found) const {
        throw TextFault{"expected a text or an integer as a key, found " + found, events_.begin(),
                        JSONPLUG_REFUSAL_TYPE_MISMATCH};
    }

    /// libyaml would give another value than YAML 1.2 asks for.
    [[noreturn]] static void refuse_doubtful(const std::string& what, std::size_t offset) {
        throw TextFault{"YAML 1.1 and 1.2 differ on " + what, offset};
    }

    void name(Part& part, const yaml_char_t* anchor) {
        if (anchor == nullptr) {
            return;
        }
        const std::size_t after =
            text_.find('&' + std::string(view_of(anchor)), part.begin) + 1 + view_of(anchor).size();
        if (after < text_.size() &&
            std::string_view(":?%@`").find(text_[after]) != std::string_view::npos) {
            refuse_doubtful("where this anchor ends; name it with letters, digits, - and _", after);
        }
        part.marks |= shared;
        anchors_.insert_or_assign(std::string(view_of(anchor)), &part);
        if (latest_key_ != nullptr && latest_key_ != &part) {
            latest_key_->item.flags |= JSONPLUG_ITEM_HOLDS_ANCHOR;
        }
    }

    /// A short cut for most plain scalars.
    bool add_usual_scalar(std::string_view text) {
        const std::size_t begin = events_.begin();
        if (is_null(text) || text[0] == '<' || (begin != 0 && text_[begin - 1] == '?')) {
            return false;
        }
        const bool is_key = tree_.is_key_due();
        if (is_key && (codec::is_digit(text[0]) || text[0] == '-')) {
            return false;
        }
        const std::uint32_t kind = is_key ? JSONPLUG_ITEM_TEXT : JSONPLUG_ITEM_UNTYPED;
        finish(tree_.add(Item::with_text(kind, text), begin, events_.end()), is_key);
        return true;
    }

    void add_scalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        if (scalar.tag == nullptr && scalar.anchor == nullptr &&
            scalar.style == YAML_PLAIN_SCALAR_STYLE && add_usual_scalar(text)) {
            return;
        }
        const std::string tag = scalar.tag != nullptr ? short_tag(scalar.tag) : "";
        const bool is_plain = tag.empty() && scalar.style == YAML_PLAIN_SCALAR_STYLE;
        const bool is_key = tree_.is_key_due();
        if (is_key && text.empty() && (is_plain || tag == "!!null")) {
            refuse_key("an empty key, which is null");
        }
        if (is_key && events_.begin() != 0 && text_[events_.begin() - 1] == '?') {
            refuse_doubtful("this question mark; put a blank after it, or the text in quotes",
                            events_.begin() - 1);
        }
        std::string spelt;
        const Item value = value_item(text, tag, is_plain, spelt);
        if (is_key && value.kind == JSONPLUG_ITEM_FOREIGN) {
            refuse_key(spelt);
        }
        Part& part =
            tree_.add(is_key ? key_item(text, is_plain) : value, events_.begin(), events_.end());
        if (scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE) {
            part.marks |= lines;
            part.end = end_of_lines(part.end, text.ends_with("\n\n") || text == "\n");
        }
        if (is_key && is_plain && text == "<<") {
            part.marks |= merge_key;
            open_.back().has_merge_key = true;
        }
        name(part, scalar.anchor);
        finish(part, is_key);
    }

    /// Before the last line break. The empty lines that follow are the scalar's only if it keeps
    /// them.
    std::size_t end_of_lines(std::size_t end, bool keeps_empty_lines) const noexcept {
        using namespace codec::editing;
        return line_end(text_, keeps_empty_lines ? line_start(text_, line_start(text_, end) - 1)
                                                 : text_.find_last_not_of(" \r\n", end - 1));
    }

    static Item value_item(std::string_view text, const std::string& tag, bool is_plain,
                           std::string& spelt) {
        if ((is_plain || tag == "!!null") && is_null(text)) {
            return Item::null().with(text.empty() ? JSONPLUG_ITEM_IS_BLANK : 0);
        }
        if (is_plain) {
            return Item::untyped(text);
        }
        if (tag.empty() || tag == "!" || tag == "!!str") {
            return Item::string(text);
        }
        if (tag == "!!bool" && (text == "true" || text == "false")) {
            return Item::boolean(text == "true");
        }
        const bool is_whole = text.find_first_of(".eE") == std::string_view::npos;
        if (codec::is_number(text) && (tag == "!!float" || (tag == "!!int" && is_whole))) {
            return Item::spelt_number(
                tag == "!!float" && is_whole ? spelt = std::string(text) + ".0" : text);
        }
        // A lone tag is mostly a text without its quotes, and that may be a password.
        return Item::foreign(spelt = text.empty() && !tag.starts_with("!!")
                                         ? "a lone tag (a text that starts with ! needs quotes)"
                                         : "a value with the tag " + tag);
    }

    void add_alias(std::string_view anchor) {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            // It goes unnamed, like a lone tag.
            throw TextFault{
                "this alias has no anchor before it; a text that starts with * needs quotes",
                events_.begin()};
        }
        if (found->second->end == Part::none) {
            throw TextFault{"the alias *" + std::string(anchor) +
                                " stands inside its own anchor's value",
                            events_.begin()};
        }
        const Item& item = found->second->item;
        const bool is_key = tree_.is_key_due();
        if (is_key && item.kind != JSONPLUG_ITEM_TEXT && item.kind != JSONPLUG_ITEM_UNTYPED &&
            item.kind != JSONPLUG_ITEM_INTEGER) {
            refuse_key("an alias of another kind of value");
        }
        Part& part = tree_.repeat(*found->second, events_.begin(), events_.end());
        part.marks = shared;
        if (is_key) {
            part.item = key_item(item.view(), item.kind != JSONPLUG_ITEM_TEXT);
        }
        finish(part, is_key);
    }

    template <class Start> void open(bool is_object, const Start& start, bool is_flow) {
        if (tree_.is_key_due()) {
            refuse_key(is_object ? "an object" : "an array");
        }
        Part& part =
            is_object ? tree_.open_object(events_.begin()) : tree_.open_array(events_.begin());
        part.marks = is_flow ? flow : 0U;
        part.end = Part::none;
        name(part, start.anchor);
        latest_key_ = nullptr;
        const std::string tag = short_tag(start.tag);
        open_.push_back({tag == "!" || tag == (is_object ? "!!map" : "!!seq") ? "" : tag});
    }

    void close() {
        Part& part = tree_.close(events_.end());
        // libyaml ends a block where the next token starts.
        part.end = part.has(flow) ? part.end : latest_end_;
        if (const std::string& tag = open_.back().tag; !tag.empty()) {
            part.item = Item::foreign(tree_.store("a value with the tag " + tag));
            part.children = {};
        } else if (open_.back().has_merge_key) {
            resolve_merge_keys(part, tree_);
        }
        open_.pop_back();
        finish(part, false);
    }

    void finish(Part& part, bool is_key) noexcept {
        latest_key_ = is_key ? &part : nullptr;
        latest_end_ = part.end;
    }

    std::string_view text_;
    Events events_;
    SyntaxTree& tree_;
    std::vector<Open> open_;
    /// One whose value has not ended has no `end` yet.
    std::map<std::string, const Part*, std::less<>> anchors_;
    /// Null unless its value is due.
    Part* latest_key_ = nullptr;
    std::size_t latest_end_ = 0;
};

} // namespace

std::string Format::library_version() {
    return std::string("libyaml ") + yaml_get_version_string();
}

void Format::parse(std::string_view text, SyntaxTree& tree) {
    // libyaml loses a last line of blanks in a text of several lines, unless that line is ended.
    const std::size_t last_line = codec::editing::line_start(text, text.size());
    if (last_line != text.size() &&
        text.find_first_not_of(' ', last_line) == std::string_view::npos) {
        Parser(std::string(text) + '\n', tree).parse();
    } else {
        Parser(text, tree).parse();
    }
}

} // namespace jsonplug::yaml
