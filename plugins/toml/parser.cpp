#include "format.hpp"
#include "library.hpp"

#include <jsonplug/sdk/text.hpp>

// From the tables of toml++ to a tree. The library sorts keys and keeps no number's digits, so both
// are taken from the text.
namespace jsonplug::toml_format {
namespace {

/// The library's messages show what it has read, in quotes. That stays if it is a key or a single
/// character, since errors end up in logs.
TextFault fault_of(std::string_view message, std::size_t offset) {
    if (const std::size_t colon = message.find(": "); colon != std::string_view::npos) {
        message.remove_prefix(colon + 2);
    }
    std::string reason(message);
    if (reason.starts_with("cannot redefine")) {
        return {reason, offset, JSONPLUG_REFUSAL_REPEATED_KEY};
    }
    if (reason.starts_with("exceeded maximum nested")) {
        return {"arrays are nested deeper than limits.max_depth allows", offset,
                JSONPLUG_REFUSAL_TOO_DEEP};
    }
    const std::size_t saw = reason.rfind("saw '");
    const std::size_t first = saw != std::string::npos   ? saw + 4
                              : reason.starts_with('\'') ? 0
                                                         : saw;
    if (const std::size_t last = reason.rfind('\''); !reason.starts_with("expected space or tab") &&
                                                     first != std::string::npos &&
                                                     last > first + 3) {
        reason.replace(first, last + 1 - first, first == 0 ? "the number" : "something else");
    }
    const bool is_too_large = reason.find("not representable") != std::string::npos;
    return {reason, offset, is_too_large ? unsigned{JSONPLUG_REFUSAL_OUT_OF_RANGE} : 0};
}

class Converter {
public:
    Converter(std::string_view text, SyntaxTree& tree)
        : text_(text), positions_(text), tree_(tree) {}

    void parse() {
        try {
            tree_.open_object();
            add_members(toml::parse(text_));
            tree_.close(text_.size());
        } catch (const toml::parse_error& error) {
            throw fault_of(error.description(), offset_of(error.source().begin));
        }
    }

private:
    std::size_t offset_of(const toml::source_position& position) {
        return positions_.of(position.line, position.column);
    }

    void add_members(const toml::table& table) {
        const std::size_t first = members_.size();
        for (const auto& [key, value] : table) {
            members_.push_back({offset_of(key.source().begin), &key, &value});
        }
        std::ranges::sort(std::span(members_).subspan(first), {}, &Member::begin);
        for (std::size_t at = first; at < first + table.size(); ++at) {
            const auto [begin, key, value] = members_[at];
            tree_.add(Item::string(key->str()), begin, offset_of(key->source().end));
            add(*value);
        }
        members_.resize(first);
    }

    void add(const toml::node& node) {
        const std::size_t begin = offset_of(node.source().begin);
        const std::size_t end = offset_of(node.source().end);
        if (const toml::table* table = node.as_table()) {
            tree_.open_object(begin).marks = table->is_inline()    ? bracketed
                                             : text_[begin] == '[' ? headed
                                                                   : dotted;
            add_members(*table);
            tree_.close(end);
        } else if (const toml::array* array = node.as_array()) {
            const toml::table* first = array->empty() ? nullptr : array->front().as_table();
            tree_.open_array(begin).marks =
                first != nullptr && !first->is_inline() ? headed : bracketed;
            for (const toml::node& element : *array) {
                add(element);
            }
            tree_.close(end);
        } else {
            tree_.add(scalar(node, text_.substr(begin, end - begin)), begin, end);
        }
    }

    Item scalar(const toml::node& node, std::string_view written) {
        switch (node.type()) {
        case toml::node_type::string:
            return Item::string(node.ref<std::string>());
        case toml::node_type::integer:
            return Item::signed_integer(node.ref<std::int64_t>());
        case toml::node_type::boolean:
            return Item::boolean(node.ref<bool>());
        case toml::node_type::floating_point:
            spelt_ = written.substr(written.starts_with('+') ? 1 : 0);
            std::erase(spelt_, '_');
            return codec::is_number(spelt_) ? Item::spelt_number(spelt_)
                                            : Item::double_real(node.ref<double>());
        default:
            return time(written, node.is_date_time() && !node.ref<toml::date_time>().is_local());
        }
    }

    Item time(std::string_view written, bool has_zone) {
        spelt_ = written;
        std::ranges::replace_if(spelt_, [](char c) { return c == ' ' || c == 't'; }, 'T');
        // TOML asks to cut what is finer than a reader can hold.
        if (const std::size_t point = spelt_.find('.'); point != std::string::npos) {
            const std::size_t end =
                std::min(spelt_.find_first_not_of("0123456789", point + 1), spelt_.size());
            const std::size_t kept = std::min(point + 10, end);
            spelt_.erase(kept, end - kept);
        }
        return has_zone ? Item::with_text(JSONPLUG_ITEM_TIME_TEXT, spelt_)
                        : Item::string(spelt_).with(JSONPLUG_ITEM_IS_LOCAL);
    }

    struct Member {
        std::size_t begin;
        const toml::key* key;
        const toml::node* value;
    };

    std::string_view text_;
    Positions positions_;
    SyntaxTree& tree_;
    /// Those of the tables that are open.
    std::vector<Member> members_;
    std::string spelt_;
};

} // namespace

std::string Format::library_version() {
    return "toml++ " + std::to_string(TOML_LIB_MAJOR) + '.' + std::to_string(TOML_LIB_MINOR) + '.' +
           std::to_string(TOML_LIB_PATCH);
}

void Format::parse(std::string_view text, SyntaxTree& tree) {
    // Core has taken the first one. The library would pass a second without counting it.
    if (sdk::starts_with_mark(text)) {
        throw TextFault{"a second byte order mark"};
    }
    check_nesting(text);
    Converter(text, tree).parse();
}

} // namespace jsonplug::toml_format
