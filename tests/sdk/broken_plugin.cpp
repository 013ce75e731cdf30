// A correct plugin, until its option `fault` names one thing to get wrong.
#include "standin_parser.h"

#include <jsonplug/sdk.hpp>

#include <array>
#include <chrono>
#include <cstdlib>
#include <sstream>
#include <thread>

namespace {

using namespace jsonplug;

/// Writes only what needs no escapes and no punctuation, which is enough to be found out.
struct CarelessWriter {
    bool real(double value) const {
        if (fault == "writer_throws") {
            throw std::out_of_range("no reals today");
        }
        std::ostringstream text;
        text << std::showpoint << value;
        return writing.append(text.str());
    }

    bool string(std::string_view text) const {
        if (fault == "writer_overruns") {
            *writing.output().end = '"';
        }
        return writing.append("\"") && writing.append(text) && writing.append("\"");
    }

    bool null() const { return writing.append("null"); }
    bool boolean(bool value) const { return writing.append(value ? "true" : "false"); }
    bool int64(std::int64_t value) const { return writing.append(std::to_string(value)); }
    bool uint64(std::uint64_t value) const { return writing.append(std::to_string(value)); }
    bool raw(std::string_view text) const { return writing.append(text); }
    bool key(std::string_view) const { return false; }
    bool begin_array() const { return false; }
    bool end_array() const { return false; }
    bool begin_object() const { return false; }
    bool end_object() const { return false; }

    const sdk::Writing& writing;
    std::string_view fault;
};

class Parser {
public:
    explicit Parser(sdk::Options& options) : fault_(options.text("fault").value_or("")) {}

    static std::string library_version() {
#ifdef _LIBCPP_VERSION
        return "libc++";
#else
        return "libstdc++";
#endif
    }

    Outcome parse(std::string_view text, const sdk::Reading& reading) {
        if (has("declines_everything")) {
            return Outcome::declined;
        }
        if (has("reads_past_end") && !text.empty()) {
            [[maybe_unused]] const volatile char beyond = text.data()[text.size()];
        }
        scratch_.resize(text.size());
        // Two for nested calls in turn, so that only threads can tell that they are shared.
        static std::array<std::array<char, 1 << 20>, 2> shared;
        static thread_local std::size_t open_calls = 0;
        char* scratch = has("shares_scratch")           ? shared[0].data()
                        : has("shares_between_threads") ? shared.at(open_calls % 2).data()
                                                        : scratch_.data();
        reading_ = &reading;
        depth_ = 0;
        const auto on_token = [](void* self, standin_token token, const char* data,
                                 std::size_t size) {
            return static_cast<Parser*>(self)->on_token(token, {data, size});
        };
        standin_parser parser{text.data(), text.size(), scratch, on_token, this};
        ++open_calls;
        const bool parsed = standin_parse(&parser);
        --open_calls;
        return sdk::done_if(
            parsed && (has("accepts_trailing_text") || sdk::is_blank({parser.text, parser.size})));
    }

    bool has(std::string_view fault) const { return fault_ == fault; }

protected:
    std::string fault_;

private:
    bool on_token(standin_token token, std::string_view text) {
        switch (token) {
        case STANDIN_NUMBER:
            return number(text);
        case STANDIN_KEY:
        case STANDIN_STRING:
            return string(text, token == STANDIN_KEY);
        case STANDIN_NULL:
            return reading_->null() || has("ignores_stop");
        case STANDIN_BEGIN_ARRAY:
            return (++depth_ <= 32 || !has("limits_depth")) && reading_->begin_array();
        case STANDIN_END_ARRAY:
            --depth_;
            return reading_->end_array();
        case STANDIN_BEGIN_OBJECT:
            return reading_->begin_object();
        case STANDIN_END_OBJECT:
            return reading_->end_object();
        default:
            return reading_->boolean(token == STANDIN_TRUE);
        }
    }

    bool number(std::string_view text) const {
        if (has("misrounds") && text.find('.') != text.npos) {
            return reading_->real(std::strtof(std::string(text).c_str(), nullptr));
        }
        return reading_->number(text);
    }

    bool string(std::string_view text, bool is_key) const {
        const bool has_tab = text.find('\t') != text.npos;
        if (has_tab && has("crashes")) {
            std::abort();
        }
        if (has_tab && has("hangs")) {
            std::this_thread::sleep_for(std::chrono::minutes(1));
        }
        if (has_tab && has("throws")) {
            throw std::runtime_error("no tabs in " + std::to_string(text.size()) + " bytes");
        }
        if (has("cuts_at_nul")) {
            text = text.substr(0, text.find('\0'));
        }
        return (sdk::is_utf8(text) || has("accepts_bad_utf8")) &&
               (is_key ? reading_->key(text) : reading_->string(text));
    }

    std::string scratch_;
    const sdk::Reading* reading_ = nullptr;
    int depth_ = 0;
};

struct WithWriter : Parser {
    using Parser::Parser;

    Outcome write(const sdk::Writing& writing) const {
        CarelessWriter writer{writing, fault_};
        return writing.emit(writer) ? Outcome::done : Outcome::declined;
    }
};

struct WithDirect : Parser {
    using Parser::Parser;

    /// It reads nothing, and either says so or claims success.
    static const jsonplug_direct& direct() {
        static constexpr jsonplug_direct table{.read = [](void* state, const codec::Node&,
                                                          const char*, std::size_t, void*,
                                                          codec::Call&) {
            return static_cast<WithDirect*>(state)->has("direct_lies");
        }};
        return table;
    }
};

} // namespace

JSONPLUG_EXPORT_PLUGIN(BROKEN_NAME, BROKEN_CLASS);
