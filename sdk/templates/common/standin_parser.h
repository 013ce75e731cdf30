/* A small JSON parser that stands in for a real library. Delete it once yours is wired in.
 *
 * Like many real ones, it leaves three things to its caller: it does not check UTF-8, it ignores
 * what follows the document, and it recurses until the callback returns false. */
#ifndef STANDIN_PARSER_H
#define STANDIN_PARSER_H

#include <jsonplug/sdk/text.h>

typedef enum standin_token {
    STANDIN_NULL,
    STANDIN_TRUE,
    STANDIN_FALSE,
    STANDIN_NUMBER,
    STANDIN_STRING,
    STANDIN_KEY,
    STANDIN_BEGIN_ARRAY,
    STANDIN_END_ARRAY,
    STANDIN_BEGIN_OBJECT,
    STANDIN_END_OBJECT
} standin_token;

typedef struct standin_parser {
    /* The input that is still unread. */
    const char* text;
    size_t size;
    /* Room for unescaped strings, as large as the input. */
    char* scratch;
    /* Gets each token, and returns whether to go on. */
    bool (*on_token)(void* context, standin_token token, const char* text, size_t size);
    void* context;
} standin_parser;

static inline char standin_next(standin_parser* parser) {
    if (parser->size == 0) {
        return '\0';
    }
    --parser->size;
    return *parser->text++;
}

/* Skips white space, and then `word` if that comes next. */
static inline bool standin_take(standin_parser* parser, const char* word) {
    while (parser->size > 0 && jsonplug_is_space(*parser->text)) {
        standin_next(parser);
    }
    const size_t size = strlen(word);
    if (parser->size < size || memcmp(parser->text, word, size) != 0) {
        return false;
    }
    parser->text += size;
    parser->size -= size;
    return true;
}

/* The four digits after \u, or a negative number. */
static inline long standin_hex(standin_parser* parser) {
    const char* digits = "0123456789abcdefABCDEF";
    long value = 0;
    for (int i = 0; i < 4; ++i) {
        const char* digit = strchr(digits, standin_next(parser));
        if (!digit || *digit == '\0') {
            return -1;
        }
        value = value * 16 + (digit - digits < 16 ? digit - digits : digit - digits - 6);
    }
    return value;
}

/* The character that a backslash stands for, or a negative number. */
static inline long standin_escape(standin_parser* parser) {
    const char letter = standin_next(parser);
    if (letter != 'u') {
        const char* letters = "\"\\/bfnrt";
        const char* known = strchr(letters, letter);
        return known && letter != '\0' ? "\"\\/\b\f\n\r\t"[known - letters] : -1;
    }
    const long high = standin_hex(parser);
    if (high < 0xD800 || high > 0xDBFF) {
        return high;
    }
    const char backslash = standin_next(parser);
    const long low = backslash == '\\' && standin_next(parser) == 'u' ? standin_hex(parser) : -1;
    return low >= 0xDC00 && low <= 0xDFFF ? 0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00) : -1;
}

static inline char* standin_put_utf8(char* out, long code) {
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(more == 0 ? code : (0xFF80 >> more & 0xFF) | code >> 6 * more);
    for (int left = more - 1; left >= 0; --left) {
        *out++ = (char)(0x80 | (code >> 6 * left & 0x3F));
    }
    return out;
}

/* The rest of a string or key, after its opening quote. */
static inline bool standin_string(standin_parser* parser, standin_token token) {
    char* out = parser->scratch;
    for (char c = standin_next(parser); c != '"'; c = standin_next(parser)) {
        if ((unsigned char)c < 0x20) {
            return false;
        }
        if (c != '\\') {
            *out++ = c;
            continue;
        }
        const long code = standin_escape(parser);
        if (code < 0) {
            return false;
        }
        out = standin_put_utf8(out, code);
    }
    return parser->on_token(parser->context, token, parser->scratch,
                            (size_t)(out - parser->scratch));
}

static inline bool standin_send(standin_parser* parser, standin_token token) {
    return parser->on_token(parser->context, token, "", 0);
}

static inline bool standin_parse(standin_parser* parser);

/* The rest of an array or object, after its opening bracket. */
static inline bool standin_items(standin_parser* parser, bool is_object) {
    const char* close = is_object ? "}" : "]";
    if (!standin_send(parser, is_object ? STANDIN_BEGIN_OBJECT : STANDIN_BEGIN_ARRAY)) {
        return false;
    }
    for (bool is_first = true; !standin_take(parser, close); is_first = false) {
        if (!is_first && !standin_take(parser, ",")) {
            return false;
        }
        if (is_object && !(standin_take(parser, "\"") && standin_string(parser, STANDIN_KEY) &&
                           standin_take(parser, ":"))) {
            return false;
        }
        if (!standin_parse(parser)) {
            return false;
        }
    }
    return standin_send(parser, is_object ? STANDIN_END_OBJECT : STANDIN_END_ARRAY);
}

/* Reads one value. False for bad syntax, or if the callback returned false. */
static inline bool standin_parse(standin_parser* parser) {
    if (standin_take(parser, "\"")) {
        return standin_string(parser, STANDIN_STRING);
    }
    if (standin_take(parser, "[")) {
        return standin_items(parser, false);
    }
    if (standin_take(parser, "{")) {
        return standin_items(parser, true);
    }
    if (standin_take(parser, "null")) {
        return standin_send(parser, STANDIN_NULL);
    }
    if (standin_take(parser, "true")) {
        return standin_send(parser, STANDIN_TRUE);
    }
    if (standin_take(parser, "false")) {
        return standin_send(parser, STANDIN_FALSE);
    }
    const char* number = parser->text;
    const size_t size = jsonplug_number_size(number, parser->size);
    parser->text += size;
    parser->size -= size;
    return size > 0 && parser->on_token(parser->context, STANDIN_NUMBER, number, size);
}

#endif
