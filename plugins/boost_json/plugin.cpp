#include "scalars.hpp"

#include <jsonplug/sdk.hpp>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/version.hpp>

#include <limits>
#include <string>
#include <utility>

namespace jsonplug::boost_json_plugin {
namespace {

namespace json = boost::json;
using sdk::direct::Output;

/// Passes Boost.JSON's events on, joining the tokens that come in parts.
class Handler {
    using Code = boost::system::error_code;
    using Part = json::string_view;
    using Size = std::size_t;

public:
    static constexpr Size max_object_size = std::numeric_limits<Size>::max();
    static constexpr Size max_array_size = max_object_size;
    static constexpr Size max_key_size = max_object_size;
    static constexpr Size max_string_size = max_object_size;

    Handler(const EventSink& sink, std::string& parts) noexcept : sink_(sink), parts_(parts) {}

    bool on_document_begin(Code&) { return true; }
    bool on_document_end(Code&) { return true; }
    bool on_comment_part(Part, Code& code) { return check(false, code); }
    bool on_comment(Part, Code& code) { return check(false, code); }

    bool on_null(Code& code) { return check(sink_.null(), code); }
    bool on_bool(bool value, Code& code) { return check(sink_.boolean(value), code); }
    bool on_array_begin(Code& code) { return check(sink_.begin_array(), code); }
    bool on_array_end(Size, Code& code) { return check(sink_.end_array(), code); }
    bool on_object_begin(Code& code) { return check(sink_.begin_object(), code); }
    bool on_object_end(Size, Code& code) { return check(sink_.end_object(), code); }

    bool on_key_part(Part part, Size, Code&) { return keep(part); }
    bool on_key(Part last, Size, Code& code) { return finish(sink_.key(whole(last)), code); }
    bool on_string_part(Part part, Size, Code&) { return keep(part); }
    bool on_string(Part last, Size, Code& code) { return finish(sink_.string(whole(last)), code); }

    bool on_number_part(Part part, Code&) { return keep(part); }
    bool on_int64(std::int64_t value, Part, Code& code) { return finish(sink_.int64(value), code); }
    bool on_uint64(std::uint64_t value, Part, Code& code) {
        return finish(sink_.uint64(value), code);
    }
    // Boost.JSON's double is often one step off, so the text goes on instead.
    bool on_double(double, Part last, Code& code) {
        return finish(sink_.number(whole(last)), code);
    }

private:
    // The parser takes a stop without a code for the end of a piece of input.
    static bool check(bool goes_on, Code& code) {
        if (!goes_on) [[unlikely]] {
            code = json::error::exception;
        }
        return goes_on;
    }

    bool keep(Part part) {
        parts_.append(part.data(), part.size());
        return true;
    }

    std::string_view whole(Part last) {
        if (parts_.empty()) [[likely]] {
            return {last.data(), last.size()};
        }
        return parts_.append(last.data(), last.size());
    }

    bool finish(bool goes_on, Code& code) {
        if (!parts_.empty()) [[unlikely]] {
            parts_.clear();
        }
        return check(goes_on, code);
    }

    EventSink sink_;
    std::string& parts_;
};

/// Adds the punctuation between the scalars of events, and lets raw JSON through.
class Receiver {
public:
    Receiver(Scalars& scalars, jsonplug_output& output) noexcept
        : scalars_(scalars), output_(output) {}

    bool null() { return scalar(nullptr); }
    bool boolean(bool value) { return scalar(value); }
    bool int64(std::int64_t value) { return scalar(value); }
    bool uint64(std::uint64_t value) { return scalar(value); }
    bool real(double value) { return scalar(value); }

    bool string(std::string_view text) {
        return separate() && output_.commit(scalars_.string(output_, output_.cursor(), text));
    }

    bool raw(std::string_view text) {
        return separate() && output_.commit(output_.append(output_.cursor(), text));
    }

    bool key(std::string_view text) { return string(text) && open(':'); }
    bool begin_array() { return separate() && open('['); }
    bool end_array() { return close(']'); }
    bool begin_object() { return separate() && open('{'); }
    bool end_object() { return close('}'); }

private:
    bool put(char c) { return output_.commit(output_.put(output_.cursor(), c)); }
    bool separate() { return !std::exchange(follows_value_, true) || put(','); }

    bool open(char c) {
        follows_value_ = false;
        return put(c);
    }

    bool close(char c) {
        follows_value_ = true;
        return put(c);
    }

    bool scalar(const json::value& value) {
        char* out = separate() ? output_.reserve(output_.cursor(), Output::value_room) : nullptr;
        return out != nullptr && output_.commit(scalars_.scalar(out, value));
    }

    Scalars& scalars_;
    Output output_;
    bool follows_value_ = false;
};

class Plugin {
public:
    // Boost's sonames hold the whole version, so the headers' is the one that is loaded.
    static std::string library_version() {
        return std::to_string(BOOST_VERSION / 100000) + '.' +
               std::to_string(BOOST_VERSION / 100 % 1000) + '.' +
               std::to_string(BOOST_VERSION % 100);
    }

    Outcome parse(std::string_view text, const sdk::Reading& reading) {
        json::parse_options options;
        options.max_depth = reading.max_depth();
        parts_.clear();
        // Given all input at once, a parser allocates nothing.
        json::basic_parser<Handler> parser(options, reading, parts_);
        boost::system::error_code code;
        const std::size_t used = parser.write_some(false, text.data(), text.size(), code);
        if (parts_.capacity() > JSONPLUG_RETAINED_BYTES) {
            std::string().swap(parts_);
        }
        if (code == json::error::exponent_overflow) {
            return Outcome::declined;
        }
        // The parser stops without an error where trailing text starts.
        return sdk::done_if(!code && used == text.size());
    }

    Outcome write(const sdk::Writing& writing) {
        Receiver receiver(plan_writer_.library(), writing.output());
        return sdk::done_if(writing.emit(receiver));
    }

    static const jsonplug_direct& direct() {
        return PlanWriter::table<Plugin, &Plugin::plan_writer_>();
    }

private:
    using PlanWriter = sdk::direct::LibraryWriter<Scalars>;

    std::string parts_;
    PlanWriter plan_writer_;
};

} // namespace
} // namespace jsonplug::boost_json_plugin

JSONPLUG_EXPORT_PLUGIN("boost_json", jsonplug::boost_json_plugin::Plugin);
