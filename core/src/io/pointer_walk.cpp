#include "io/pointer_walk.hpp"

#include "backend/engine.hpp"
#include "dynamic/access_errors.hpp"
#include "io/advice.hpp"
#include "io/json_only.hpp"
#include "io/splitter.hpp"
#include "text/wording.hpp"
#include "json/output.hpp"
#include "json/strings.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::detail {

void PointerWalk::go_to_array() {
    for (std::size_t step = 0; step < pointer_.size(); ++step) {
        const Value::Kind kind = kind_of_value();
        if (kind != Value::Kind::object && (kind != Value::Kind::array || !pointer_.index(step))) {
            throw pointer_.dead_end(step, kind, 0);
        }
        open();
        for (std::size_t count = 0;; ++count, pass_value()) {
            if (!next_child()) {
                throw pointer_.dead_end(step, kind, count);
            }
            if (levels_.back().step == pointer_.key(step)) {
                break;
            }
        }
    }
    if (const Value::Kind kind = kind_of_value(); kind != Value::Kind::array) {
        refuse(wrong_kind("an array of records", kind));
    }
}

void PointerWalk::go_to_end() {
    while (!levels_.empty()) {
        if (!next_child()) {
            continue;
        }
        // Its first value has been handed out, so a second can be neither compared nor preferred.
        if (const std::string& key = levels_.back().step; key == pointer_.key(levels_.size() - 1)) {
            refuse({ErrorCode::repeated_key,
                    "repeated key " + in_quotes(key) + "; expected it only once"});
        }
        pass_value();
    }
    peek();
    if (!pending_->text().empty()) {
        refuse(Expected::end_of_input);
    }
}

std::string PointerWalk::path() const {
    std::string text;
    for (const Level& level : levels_) {
        append_to_pointer(text, level.step);
    }
    return text;
}

/// Drops space and comments, and gives the next character, or NUL at the end.
char PointerWalk::peek() {
    for (;;) {
        pending_->drop(skip_space(pending_->text(), 0));
        if (pending_->text().empty()) {
            if (!has_more()) {
                return '\0';
            }
            continue;
        }
        const char first = pending_->text().front();
        const std::size_t size =
            first == '/' && options_.allow_comments ? token_size(limits_.max_bytes).value_or(0) : 0;
        if (size == 0 || content_offset(pending_->text().substr(0, size), options_) != size) {
            return first;
        }
        pending_->drop(size);
    }
}

/// Of the value or the comment that the pending text starts with, unless it has more bytes.
std::optional<std::size_t> PointerWalk::token_size(std::size_t most) {
    Splitter splitter({.knows_comments = options_.allow_comments});
    splitter.enter(pending_->text().front());
    const bool is_word = splitter.is_outside();
    for (std::size_t size = 1;;) {
        const std::string_view text = pending_->text();
        size = is_word ? std::min(text.find_first_of(" \t\r\n,]}/", size), text.size())
                       : splitter.leave(text, size);
        if (size > most) {
            return std::nullopt;
        }
        if ((is_word ? size < text.size() : splitter.is_outside()) || !has_more()) {
            return size;
        }
    }
}

std::string_view PointerWalk::scalar() {
    const std::optional<std::size_t> size = token_size(limits_.max_bytes);
    if (!size) {
        refuse(too_large(limits_.max_bytes));
    }
    return pending_->text().substr(0, *size);
}

void PointerWalk::open() {
    if (levels_.size() >= limits_.max_depth) {
        refuse({ErrorCode::too_deep, too_deep(limits_.max_depth).reason});
    }
    levels_.push_back({peek() == '[' ? ']' : '}'});
    pending_->drop(1);
}

/// Moves to the next value of the innermost level, or else closes that.
bool PointerWalk::next_child() {
    Level level = std::move(levels_.back());
    levels_.pop_back();
    const bool has_keys = level.closer == '}';
    bool may_end = true;
    if (level.count != 0 && peek() != level.closer) {
        pass(',', has_keys ? Expected::comma_or_brace : Expected::comma_or_bracket);
        may_end = options_.allow_trailing_commas;
    }
    if (may_end && peek() == level.closer) {
        pending_->drop(1);
        return false;
    }
    if (has_keys) {
        if (peek() != '"') {
            refuse(level.count == 0 ? Expected::first_key : Expected::next_key);
        }
        const std::string_view key = scalar();
        if (const auto status = unlimited_builtin().try_deserialize_into(key, level.step, options_);
            !status) {
            refuse(status.error());
        }
        pending_->drop(key.size());
        pass(':', Expected::colon);
    } else {
        level.step = std::to_string(level.count);
    }
    ++level.count;
    levels_.push_back(std::move(level));
    return true;
}

void PointerWalk::pass(char wanted, Expected expected) {
    if (peek() != wanted) {
        refuse(expected);
    }
    pending_->drop(1);
}

void PointerWalk::pass_value() {
    const char first = peek();
    if (pending_->text().empty()) {
        refuse(Expected::value);
    }
    const auto size = first == '[' || first == '{' ? token_size(piece_size) : scalar().size();
    if (!size) {
        for (open(); next_child();) {
            pass_value();
        }
        return;
    }
    if (const auto status = check_syntax(pending_->text().substr(0, *size), options_); !status) {
        refuse(status.error());
    }
    pending_->drop(*size);
}

Value::Kind PointerWalk::kind_of_value() {
    const char first = peek();
    if (first == '[' || first == '{') {
        return first == '[' ? Value::Kind::array : Value::Kind::object;
    }
    if (pending_->text().empty()) {
        refuse(Expected::value);
    }
    const auto value = unlimited_builtin().try_deserialize<Value>(scalar(), options_);
    if (!value) {
        refuse(value.error());
    }
    return value->kind();
}

void PointerWalk::refuse(Expected expected) {
    // It reads on until it can name what it found.
    constexpr std::size_t enough = 32;
    while (pending_->text().size() < enough && has_more()) {
    }
    if (pending_->text().empty() && pending_->position().offset != 0) {
        refuse({ErrorCode::syntax, "found the end of the input; the document is cut off"});
    }
    Mistake mistake = unexpected_start(pending_->text().substr(0, enough), expected, options_);
    refuse({mistake.code, std::move(mistake.reason)});
}

void PointerWalk::refuse(const Error& error) const {
    throw Error(error.code, error.reason, path() + error.path,
                {error.offset, error.line, error.column});
}

} // namespace jsonplug::detail
