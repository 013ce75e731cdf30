#include "json/locate.hpp"

#include "text/position.hpp"
#include "text/wording.hpp"
#include "json/reference_parser.hpp"

#include <vector>

namespace jsonplug::detail {
namespace {

/// Follows the events up to the token at an offset. Finding the path afterwards, from the text,
/// spares every successful read the work of keeping one.
class PathFinder {
public:
    PathFinder(const ReferenceParser& parser, std::size_t offset)
        : parser_(&parser), offset_(offset) {}

    bool null() { return scalar(); }
    bool boolean(bool /*value*/) { return scalar(); }
    bool number(std::string_view /*text*/) { return scalar(); }
    bool string(std::string_view /*text*/) { return scalar(); }
    bool begin_array() { return begin(true); }
    bool begin_object() { return begin(false); }
    bool end_array() { return end(); }
    bool end_object() { return end(); }

    bool key(std::string_view text) {
        levels_.back().key = text;
        levels_.back().in_child = true;
        return !arrived();
    }

    std::string path(bool of_container, bool parser_wanted_value) {
        if (!levels_.empty()) {
            levels_.back().in_child =
                !of_container && (levels_.back().in_child || parser_wanted_value);
        }
        std::string pointer;
        for (const Level& level : levels_) {
            if (level.in_child) {
                append_to_pointer(pointer,
                                  level.is_array ? std::to_string(level.index) : level.key);
            }
        }
        return pointer;
    }

private:
    struct Level {
        bool is_array;
        bool in_child = false;
        std::size_t index = 0;
        std::string key{};
    };

    bool arrived() const { return parser_->token_offset() >= offset_; }

    bool enter_value() {
        if (!levels_.empty()) {
            levels_.back().in_child = true;
        }
        return !arrived();
    }

    bool leave_value() {
        if (!levels_.empty()) {
            levels_.back().in_child = false;
            ++levels_.back().index;
        }
        return true;
    }

    bool scalar() { return enter_value() && leave_value(); }

    bool begin(bool is_array) {
        if (!enter_value()) {
            return false;
        }
        levels_.push_back({is_array});
        return true;
    }

    bool end() {
        if (arrived()) {
            return false;
        }
        levels_.pop_back();
        return leave_value();
    }

    const ReferenceParser* parser_;
    std::size_t offset_;
    std::vector<Level> levels_;
};

} // namespace

Error locate(Fault fault, std::string_view parsed, std::string_view original) {
    std::string scratch;
    ReferenceParser parser(parsed, Limits::highest_max_depth, scratch);
    PathFinder finder(parser, fault.offset);
    const bool wanted_value =
        parser.parse(finder) == ReferenceParser::End::invalid && parser.wants_value();

    const std::size_t mark_size = original.size() - parsed.size();
    const Position position = advance({mark_size, 1, 1}, original.substr(mark_size, fault.offset));
    return {fault.code, std::move(fault.reason), finder.path(fault.of_container, wanted_value),
            position};
}

} // namespace jsonplug::detail
