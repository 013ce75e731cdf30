#include "token_stream.hpp"

#include <Poco/Environment.h>
#include <Poco/JSON/Array.h>
#include <Poco/JSON/JSONException.h>
#include <Poco/JSON/Parser.h>
#include <Poco/JSON/PrintHandler.h>

#include <istream>
#include <locale>
#include <ostream>
#include <string>

namespace jsonplug::poco_plugin {
namespace {

/// Poco's handlers can end a parse only by throwing.
struct Stopped : std::exception {};

class Handler final : public Poco::JSON::Handler {
public:
    Handler(const EventSink& sink, TokenStream& tokens) : sink_(sink), tokens_(tokens) {}

    void reset() override {}
    void startObject() override { pass(sink_.begin_object()); }
    void endObject() override { pass(sink_.end_object()); }
    void startArray() override { pass(sink_.begin_array()); }
    void endArray() override { pass(sink_.end_array()); }
    void null() override { pass(sink_.null()); }
    void value(bool value) override { pass(sink_.boolean(value)); }
    void value(const std::string& text) override { pass(sink_.string(text)); }

    // Poco 1.11 wraps integers past 64 bits, so numbers go on as the text that it read.
    void value(int) override { number(); }
    void value(unsigned) override { number(); }
    void value(Poco::Int64) override { number(); }
    void value(Poco::UInt64) override { number(); }
    void value(double) override { number(); }

    void key(const std::string& text) override {
        // Poco cuts a key at a NUL, but not a string value: such a key is read again as a value.
        const std::string_view token = tokens_.take_token();
        if (token.find("\\u0000") == std::string_view::npos) {
            pass(sink_.key(text));
        } else {
            const auto array = Poco::JSON::Parser().parse(std::string("[").append(token) + ']');
            pass(sink_.key(array.extract<Poco::JSON::Array::Ptr>()->get(0).toString()));
        }
    }

private:
    void number() { pass(sink_.number(tokens_.take_token())); }

    void pass(bool goes_on) {
        if (!goes_on) {
            throw Stopped();
        }
        tokens_.take_token();
    }

    EventSink sink_;
    TokenStream& tokens_;
};

/// Writes into core's buffer, keeping nothing back.
class OutputBuffer final : public std::streambuf {
public:
    explicit OutputBuffer(const sdk::Writing& writing) noexcept : writing_(writing) {}

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        return writing_.append({text, static_cast<std::size_t>(size)}) ? size : 0;
    }

    int_type overflow(int_type c) override {
        const char byte = traits_type::to_char_type(c);
        const bool is_flush = traits_type::eq_int_type(c, traits_type::eof());
        return is_flush || writing_.append({&byte, 1}) ? traits_type::not_eof(c)
                                                       : traits_type::eof();
    }

    sdk::Writing writing_;
};

class Receiver {
public:
    explicit Receiver(const sdk::Writing& writing) : writing_(writing), buffer_(writing) {
        // The global locale might group the digits of integers.
        out_.imbue(std::locale::classic());
    }

    bool null() { return print(&Printer::null); }
    bool int64(std::int64_t value) { return print_value(Poco::Int64{value}); }
    bool uint64(std::uint64_t value) { return print_value(Poco::UInt64{value}); }
    bool string(std::string_view text) { return print_value(text_.assign(text)); }
    bool begin_array() { return print(&Printer::startArray); }
    bool end_array() { return print(&Printer::endArray); }
    bool begin_object() { return print(&Printer::startObject); }
    bool end_object() { return print(&Printer::endObject); }

    bool key(std::string_view text) {
        printer_.key(text_.assign(text));
        return out_.good();
    }

    // The PrintHandler of Poco 1.11 writes true as 1.
    bool boolean(bool value) { return raw(value ? "true" : "false"); }

    // PrintHandler keeps six digits of a double, and Stringifier drops the sign of zero.
    bool real(double value) { return raw(sdk::RealText(value).view()); }

    // PrintHandler has no such event. It places a null, which the text then replaces.
    bool raw(std::string_view text) {
        if (!null()) {
            return false;
        }
        writing_.output().cursor -= std::string_view("null").size();
        return writing_.append(text);
    }

private:
    using Printer = Poco::JSON::PrintHandler;

    bool print(void (Printer::*event)()) {
        (printer_.*event)();
        return out_.good();
    }

    template <class Value> bool print_value(const Value& value) {
        printer_.value(value);
        return out_.good();
    }

    sdk::Writing writing_;
    OutputBuffer buffer_;
    std::ostream out_{&buffer_};
    Printer printer_{out_};
    std::string text_;
};

class Plugin {
public:
    static std::string library_version() {
        const Poco::UInt32 version = Poco::Environment::libraryVersion();
        return part(version >> 24U) + '.' + part(version >> 16U) + '.' + part(version >> 8U);
    }

    Outcome parse_stream(sdk::Stream& input, const sdk::Reading& reading) {
        TokenStream tokens(input);
        std::istream stream(&tokens);
        Poco::JSON::Parser parser(new Handler(reading, tokens));
        parser.setDepth(reading.max_depth());
        try {
            parser.parse(stream);
            return Outcome::done;
        } catch (const Stopped&) {
            return Outcome::rejected;
        } catch (const Poco::JSON::JSONException&) {
            return Outcome::rejected;
        } catch (const Poco::SyntaxException&) {
            // From converting a well-formed number that is out of range.
            return Outcome::declined;
        }
    }

    Outcome write(const sdk::Writing& writing) {
        Receiver receiver(writing);
        return sdk::done_if(writing.emit(receiver));
    }

private:
    static std::string part(Poco::UInt32 bits) { return std::to_string(bits & 0xFFU); }
};

} // namespace
} // namespace jsonplug::poco_plugin

JSONPLUG_EXPORT_PLUGIN("poco", jsonplug::poco_plugin::Plugin);
