/* The `format` extension: a plugin's `parse` and `write` are of a format other than JSON, such as
 * CBOR, and its `name` is the format's. They use JSON's events, and a second table for the rest. */
#ifndef JSONPLUG_ABI_FORMAT_H
#define JSONPLUG_ABI_FORMAT_H

#include <jsonplug/abi/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JSONPLUG_FORMAT_ID "jsonplug.format"
#define JSONPLUG_FORMAT_REVISION 2

/* Bytes without a closing NUL. */
typedef struct jsonplug_chars {
    const char* data;
    size_t size;
} jsonplug_chars;

/* A moment, counted from 1970 in UTC. `nanoseconds` is from 0 to 999,999,999. */
typedef struct jsonplug_instant {
    int64_t seconds;
    int64_t nanoseconds;
} jsonplug_instant;

/* What a text in JSON can stand for. A format may have a form of its own for the first four, and
 * for exact numbers. */
enum {
    JSONPLUG_FORM_BYTES = 1,      /* as text, base64 */
    JSONPLUG_FORM_UUID = 2,       /* 16 bytes */
    JSONPLUG_FORM_OBJECT_ID = 3,  /* BSON's 12 bytes; as text, hexadecimal digits */
    JSONPLUG_FORM_TIME = 4,       /* an instant; as text, RFC 3339 */
    JSONPLUG_FORM_LOCAL_TIME = 5, /* a time without a zone */
    JSONPLUG_FORM_DATE = 6,
    JSONPLUG_FORM_DECIMAL = 7,
    JSONPLUG_FORM_NON_FINITE = 8 /* NaN and infinity, which are sent as reals */
};

/* The data model: the kinds of item. Each comment names the members that are set. */
enum {
    /* From parsers only. text: why the input is malformed; number: 0, or a JSONPLUG_REFUSAL_x. */
    JSONPLUG_ITEM_FAULT = 0,
    JSONPLUG_ITEM_NULL = 1,
    JSONPLUG_ITEM_BOOLEAN = 2,     /* number: 0 or 1 */
    JSONPLUG_ITEM_INTEGER = 3,     /* number: the magnitude; from -2^63 to 2^64 - 1 */
    JSONPLUG_ITEM_BIG_INTEGER = 4, /* text: any other integer, as JSON spells it */
    JSONPLUG_ITEM_FLOAT = 5,       /* real: a value that came from 32 bits or fewer */
    JSONPLUG_ITEM_DOUBLE = 6,      /* real */
    JSONPLUG_ITEM_TEXT = 7,        /* text */
    JSONPLUG_ITEM_BYTES = 8,       /* text */
    JSONPLUG_ITEM_UUID = 9,        /* text: 16 bytes */
    JSONPLUG_ITEM_OBJECT_ID = 10,  /* text: 12 bytes */
    JSONPLUG_ITEM_TIME = 11,       /* instant; to writers also text, as in RFC 3339 */
    /* From parsers only. text: a time that the format spells as in RFC 3339. */
    JSONPLUG_ITEM_TIME_TEXT = 12,
    /* For the SDK's decoders and encoders. number: how many elements or members follow. */
    JSONPLUG_ITEM_BEGIN_ARRAY = 13,
    JSONPLUG_ITEM_BEGIN_OBJECT = 14,
    JSONPLUG_ITEM_END = 15,
    /* From parsers only. text: names a well-formed value that no other item can stand for, as in
     * "a regular expression". Skipping it is no error. For the SDK's encoders, see
     * `keeps_own_values`. */
    JSONPLUG_ITEM_FOREIGN = 16,
    /* text: any number, as JSON spells it. A writer gets it only with JSONPLUG_FORM_DECIMAL. */
    JSONPLUG_ITEM_NUMBER = 17,
    /* From parsers only, and not as a key. text: a boolean, a number or a text, as the type that
     * reads it decides. */
    JSONPLUG_ITEM_UNTYPED = 18
};

/* The `flags` of an item. */
enum {
    JSONPLUG_ITEM_IS_NEGATIVE = 1 << 0, /* integer */
    JSONPLUG_ITEM_IS_WIDE = 1 << 1,     /* integer: it was kept in more than an int32_t */
    JSONPLUG_ITEM_WRAPS = 1 << 2,       /* foreign, from a decoder: the next value is part of it */
    JSONPLUG_ITEM_IS_DECIMAL = 1 << 7,  /* number: it is exact, however few digits it has */
    /* text: a date, a time of day or both, without a zone, in the format's own form. A writer gets
     * it if it takes JSONPLUG_FORM_DATE. */
    JSONPLUG_ITEM_IS_LOCAL = 1 << 8,
    JSONPLUG_ITEM_IS_BLANK = 1 << 9,      /* null: nothing is written where it stands */
    JSONPLUG_ITEM_HOLDS_ANCHOR = 1 << 10, /* a text as a key: other places may repeat its value */
    JSONPLUG_ITEM_MAY_BE_CUT = 1 << 11 /* time, to writers: they may drop digits of its fraction */
};

/* One scalar or key. `text` stays the sender's, as in the events. */
typedef struct jsonplug_item {
    uint32_t kind;
    uint32_t flags;
    uint64_t number;
    double real;
    jsonplug_instant instant;
    jsonplug_chars text;
} jsonplug_item;

/* The events beyond JSON, for the context of the same sink. Later versions may append members. */
struct jsonplug_more_events {
    uint32_t struct_size;
    /* A scalar, or a key where one is due, that JSON's events cannot say exactly. A writer gets
     * valid UTF-8 and times in the years 0000 to 9999. Core checks a parser's. */
    jsonplug_flow (*item)(void* context, const jsonplug_item* item);
    /* From parsers only: the offset in the input of the next event, for the place of an error. */
    void (*locate)(void* context, size_t offset);
};

/* What a writer may put in jsonplug_writing.refusal. Each becomes the error code of that name. */
enum {
    JSONPLUG_REFUSAL_TYPE_MISMATCH = 2,
    JSONPLUG_REFUSAL_OUT_OF_RANGE = 3,
    JSONPLUG_REFUSAL_INVALID_VALUE = 4,
    /* Only in a fault. */
    JSONPLUG_REFUSAL_REPEATED_KEY = 5,
    JSONPLUG_REFUSAL_TOO_DEEP = 6,
    JSONPLUG_REFUSAL_TOO_LARGE = 7,
    JSONPLUG_REFUSAL_EMPTY_INPUT = 8
};

/* The search for the end of one document in a sequence. Core clears `offset`, `count` and `depth`
 * at a document's start. It keeps them while more bytes arrive, so none is looked at twice. */
typedef struct jsonplug_search {
    /* How far the search has come. It may lie past the bytes, if the document has at least so many.
     */
    uint64_t offset;
    /* For the plugin's own use. `stack` has room for `max_depth` numbers. */
    uint64_t count;
    uint32_t depth;
    uint32_t max_depth;
    uint64_t* stack;
    /* Why the input is malformed. It must last. */
    const char* problem;
} jsonplug_search;

typedef enum jsonplug_ending {
    JSONPLUG_ENDING_NOT_YET = 0, /* Where no more bytes follow, the document is cut off. */
    JSONPLUG_ENDING_FOUND = 1,   /* The document ends at `offset`. */
    JSONPLUG_ENDING_BLANK = 2, /* The bytes up to `offset` hold no document, only comments, say. */
    JSONPLUG_ENDING_BROKEN = 3 /* The byte at `offset` has a `problem`, and hides all later ends. */
} jsonplug_ending;

/* The table of JSONPLUG_FORMAT_ID. Later versions may append members. A binary format's `parse` is
 * never given an empty input. Any format's sends JSONPLUG_ITEM_FAULT before it rejects one. It
 * cannot decline. */
typedef struct jsonplug_format {
    uint32_t struct_size;
    /* The bit `1 << JSONPLUG_FORM_x` for each of BYTES, UUID, OBJECT_ID, TIME and DECIMAL that
     * `write` takes. It gets the others as the text that JSON has for them.
     * With the bit of NON_FINITE it also gets NaN and infinity. */
    uint32_t forms;
    /* Each is a list in lower case that ends with NULL, the usual one first: "application/cbor";
     * "cbor", without the dot. */
    const char* const* media_types;
    const char* const* extensions;
    /* NULL unless documents can follow one another. It looks for the end of the one that `bytes`
     * start with, and need check no more than that takes. `size` is never 0. `is_last` says that no
     * more bytes will come. Any thread may call it. */
    jsonplug_ending (*find_end)(const char* bytes, size_t size, bool is_last,
                                jsonplug_search* search);
} jsonplug_format;

#ifdef __cplusplus
}
#endif

#endif
