#include "mapping/json_attribute.hpp"

#include "sql_text.hpp"

#include <jsonplug/backends.hpp>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <vector>

namespace jsonplug::search::detail {

namespace {

constexpr std::size_t deepest = 65;
/// The limit is on the server's binary form, in which a number takes up to 8 bytes.
constexpr std::size_t most_stored_bytes = (std::size_t{1} << 21U) - 16;

/// What the binary form needs for a length.
std::size_t length_size(std::size_t length) {
    return length < 252 ? 1 : 4;
}

bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/// With `json_autoconv_numbers` the server makes a number of such a text, unless it has an escape.
bool may_pass_for_number(std::string_view text) {
    return text.find_first_of(" -.0123456789") == 0 &&
           text.find_first_not_of(" -+.eE0123456789") == std::string_view::npos;
}

/// Checks the events of a document and writes them out again. That also turns surrogate pairs,
/// which the server would not join, into plain UTF-8.
class Respeller {
public:
    explicit Respeller(Tolerance tolerance) noexcept : tolerance_(tolerance) {}

    bool null() noexcept { return literal("null"); }
    bool boolean(bool value) noexcept { return literal(value ? "true" : "false"); }
    // The reference parser sends every number as text.
    bool int64(std::int64_t /*value*/) noexcept { return false; }
    bool uint64(std::uint64_t /*value*/) noexcept { return false; }
    bool real(double /*value*/) noexcept { return false; }

    bool number(std::string_view text) noexcept {
        return scalar([&] {
            stored_bytes_ += sizeof(std::int64_t);
            out_ += text.find_first_of(".eE") == std::string_view::npos
                        ? integer_text(text)
                        : real_literal(kept_in_json(text, tolerance_));
        });
    }

    bool string(std::string_view text) noexcept {
        return scalar([&] { write_string(text, may_pass_for_number(text)); });
    }

    bool key(std::string_view text) noexcept {
        return attempt([&] {
            Level& level = levels_.back();
            out_ += level.count++ == 0 ? "" : ",";
            level.key = text;
            const std::size_t start = out_.size();
            write_string(text, false);
            out_ += ':';
            if (key_with_capital.empty() && std::ranges::any_of(text, is_capital)) {
                key_with_capital = out_.substr(start);
            }
        });
    }

    bool begin_array() noexcept { return open('['); }
    bool begin_object() noexcept { return open('{'); }
    bool end_array() noexcept { return close(']'); }
    bool end_object() noexcept { return close('}'); }

    std::string take(const Result<void>& parsed) {
        try {
            if (failure_) {
                std::rethrow_exception(failure_);
            }
        } catch (const SearchError& error) {
            refuse(error.reason + "; a string attribute would keep it", path());
        }
        parsed.value();
        if (stored_bytes_ > most_stored_bytes) {
            refuse(concat("a JSON attribute holds 2 MiB, and this may take ",
                          std::to_string(stored_bytes_), " bytes"));
        }
        return std::move(out_);
    }

    std::string key_with_capital;

private:
    struct Level {
        bool is_array;
        std::size_t count = 0;
        std::string key{};
    };

    static std::string integer_text(std::string_view text) {
        std::int64_t value = 0;
        if (!parse_number(text, value)) {
            refuse("a JSON attribute would clamp the number to a signed 64-bit integer");
        }
        return std::to_string(value);
    }

    bool attempt(const auto& work) noexcept {
        try {
            work();
            return true;
        } catch (...) {
            failure_ = std::current_exception();
            return false;
        }
    }

    void start_value() {
        ++stored_bytes_;
        if (!levels_.empty() && levels_.back().is_array) {
            out_ += levels_.back().count++ == 0 ? "" : ",";
        }
    }

    bool scalar(const auto& write) noexcept {
        return attempt([&] {
            if (levels_.empty()) {
                refuse("a JSON attribute takes only an object or an array");
            }
            start_value();
            write();
        });
    }

    bool literal(std::string_view text) noexcept {
        return scalar([&] { out_ += text; });
    }

    bool open(char bracket) noexcept {
        return attempt([&] {
            start_value();
            if (levels_.size() == deepest) {
                refuse(concat("a JSON attribute nests at most ", std::to_string(deepest), " deep"));
            }
            // Its size, and then its count or its key filter and end mark.
            stored_bytes_ += 9;
            levels_.push_back({bracket == '['});
            out_ += bracket;
        });
    }

    bool close(char bracket) noexcept {
        levels_.pop_back();
        return attempt([&] { out_ += bracket; });
    }

    void write_string(std::string_view text, bool escapes_first) {
        constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
        constexpr std::string_view letters = "\"\\bfnrt";
        stored_bytes_ += length_size(text.size()) + text.size();
        out_ += '"';
        if (escapes_first) {
            // It is a space, a sign, a point or a digit, so from 0x20 to 0x39.
            constexpr std::string_view hex = "0123456789abcdef";
            const auto first = static_cast<unsigned char>(text.front());
            append(out_, "\\u00", hex.substr(first >> 4U, 1), hex.substr(first & 0xFU, 1));
            text.remove_prefix(1);
        }
        for (const char c : text) {
            if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') {
                out_ += c;
            } else if (const std::size_t which = escaped.find(c); which != std::string_view::npos) {
                out_ += {'\\', letters[which]};
            } else {
                refuse(concat("a JSON attribute would give back control character ",
                              std::to_string(c), " as invalid JSON"));
            }
        }
        out_ += '"';
    }

    std::string path() const {
        std::string pointer;
        for (const Level& level : levels_) {
            pointer += '/';
            for (const char c : level.is_array ? std::to_string(level.count - 1) : level.key) {
                pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
            }
        }
        return pointer;
    }

    Tolerance tolerance_;
    std::string out_;
    std::vector<Level> levels_;
    std::size_t stored_bytes_ = 0;
    std::exception_ptr failure_;
};

} // namespace

std::string json_for_attribute(std::string_view json, Tolerance tolerance) {
    Respeller respeller(tolerance);
    return respeller.take(reference_parse(json, EventSink(sink_of(respeller))));
}

std::string key_with_capital(std::string_view json) {
    Respeller respeller({.accepts_rounding = true});
    if (std::ranges::any_of(json, is_capital)) {
        respeller.take(reference_parse(json, EventSink(sink_of(respeller))));
    }
    return std::move(respeller.key_with_capital);
}

} // namespace jsonplug::search::detail
