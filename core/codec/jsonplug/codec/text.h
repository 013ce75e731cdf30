/* JSON's white space, UTF-8 and the grammar of numbers, in C so that any plugin can share them
 * with core. No function reads a byte outside `text[0..size)`. */
#ifndef JSONPLUG_CODEC_TEXT_H
#define JSONPLUG_CODEC_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool jsonplug_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* Whether there is only JSON's white space. Ask it of what a parser left unread. */
static inline bool jsonplug_is_blank(const char* text, size_t size) {
    for (size_t at = 0; at < size; ++at) {
        if (!jsonplug_is_space(text[at])) {
            return false;
        }
    }
    return true;
}

/* Whether a byte order mark comes first. Core has removed one, so this one is an error. */
static inline bool jsonplug_starts_with_mark(const char* text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
}

/* The size of the valid UTF-8 character of two to four bytes that starts the text, or 0. */
static inline size_t jsonplug_wide_character_size(const char* text, size_t size) {
    const unsigned char* bytes = (const unsigned char*)text;
    if (size < 2 || bytes[0] < 0xC2 || bytes[0] > 0xF4 || (bytes[1] & 0xC0) != 0x80) {
        return 0;
    }
    if (bytes[0] < 0xE0) {
        return 2;
    }
    if (size < 3 || (bytes[2] & 0xC0) != 0x80) {
        return 0;
    }
    if (bytes[0] < 0xF0) {
        const bool overlong = bytes[0] == 0xE0 && bytes[1] < 0xA0;
        const bool surrogate = bytes[0] == 0xED && bytes[1] > 0x9F;
        return overlong || surrogate ? 0 : 3;
    }
    if (size < 4 || (bytes[3] & 0xC0) != 0x80) {
        return 0;
    }
    return (bytes[0] == 0xF0 && bytes[1] < 0x90) || (bytes[0] == 0xF4 && bytes[1] > 0x8F) ? 0 : 4;
}

/* Whether the text is valid UTF-8. Asked of an unescaped string, it also finds a lone surrogate
 * that the library encoded as if it were a character. */
static inline bool jsonplug_is_utf8(const char* text, size_t size) {
    size_t at = 0;
    while (at < size) {
        if ((unsigned char)text[at] >= 0x80) {
            const size_t character = jsonplug_wide_character_size(text + at, size - at);
            if (character == 0) {
                return false;
            }
            at += character;
        } else if (size >= 8) {
            /* Most text is ASCII, so take eight bytes at once; the last eight may overlap. */
            const size_t start = size - at >= 8 ? at : size - 8;
            uint64_t word = 0;
            memcpy(&word, text + start, 8);
            at = (word & UINT64_C(0x8080808080808080)) == 0 ? start + 8 : at + 1;
        } else {
            ++at;
        }
    }
    return true;
}

/* The place of the first byte at or after `at` that is not a digit. */
static inline size_t jsonplug_skip_digits(const char* text, size_t size, size_t at) {
    while (at < size && text[at] >= '0' && text[at] <= '9') {
        ++at;
    }
    return at;
}

/* How far the text goes on as a JSON number. `complete` tells whether a number may end there. */
static inline size_t jsonplug_scan_number(const char* text, size_t size, bool* complete) {
    size_t start = size > 0 && text[0] == '-' ? 1 : 0;
    size_t end =
        start < size && text[start] == '0' ? start + 1 : jsonplug_skip_digits(text, size, start);
    if (end > start && end < size && text[end] == '.') {
        start = end + 1;
        end = jsonplug_skip_digits(text, size, start);
    }
    if (end > start && end < size && (text[end] == 'e' || text[end] == 'E')) {
        start = end + 1;
        if (start < size && (text[start] == '+' || text[start] == '-')) {
            ++start;
        }
        end = jsonplug_skip_digits(text, size, start);
    }
    *complete = end > start;
    return end;
}

/* The size of the JSON number that starts the text, or 0 if none does. Bytes that cannot
 * continue a number end it: "01" gives 1, but "1." and "1e+" give 0. */
static inline size_t jsonplug_number_size(const char* text, size_t size) {
    bool complete = false;
    const size_t end = jsonplug_scan_number(text, size, &complete);
    return complete ? end : 0;
}

/* Whether the text is exactly one JSON number, and so fit for the `number` event. */
static inline bool jsonplug_is_number(const char* text, size_t size) {
    return size > 0 && jsonplug_number_size(text, size) == size;
}

#endif
