/* The `format` extension: a plugin reads and writes a format other than JSON, such as CBOR.
 *
 * Its entry has neither `parse` nor `write`, and `name` is the format's name. If it has the
 * `direct` extension too, the bytes in those calls are of this format. */
#ifndef JSONPLUG_ABI_FORMAT_H
#define JSONPLUG_ABI_FORMAT_H

#include <jsonplug/abi/direct.h>
#include <jsonplug/abi/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JSONPLUG_FORMAT_ID "jsonplug.format"
#define JSONPLUG_FORMAT_REVISION 1

/* A document is a row of items. In an object, keys and values take turns, and a key is a text or
 * an integer. Each comment names the members that are set. */
enum {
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
    JSONPLUG_ITEM_TIME = 11,       /* instant; to encoders also text, as in RFC 3339 */
    /* From decoders only. text: a time that the format spells as in RFC 3339. */
    JSONPLUG_ITEM_TIME_TEXT = 12,
    /* number, to encoders: how many elements or members follow. */
    JSONPLUG_ITEM_BEGIN_ARRAY = 13,
    JSONPLUG_ITEM_BEGIN_OBJECT = 14,
    JSONPLUG_ITEM_END = 15,
    /* From decoders only. text: names a well-formed value that no other item can stand for, as in
     * "a regular expression". Skipping it is no error. */
    JSONPLUG_ITEM_FOREIGN = 16
};

/* The `flags` of an item. */
enum {
    JSONPLUG_ITEM_IS_NEGATIVE = 1 << 0, /* integer */
    JSONPLUG_ITEM_IS_WIDE = 1 << 1,     /* integer: it was kept in more than an int32_t */
    JSONPLUG_ITEM_WRAPS = 1 << 2        /* foreign: the value that follows is part of it */
};

/* `text` has no closing NUL and stays the sender's. A decoder's must last while it is taken, and
 * core's lasts until `encode` returns. */
typedef struct jsonplug_item {
    uint32_t kind;
    uint32_t flags;
    uint64_t number;
    double real;
    jsonplug_instant instant;
    jsonplug_chars text;
} jsonplug_item;

/* Why a plugin answers JSONPLUG_REJECTED. Each becomes the error code of that name. */
enum {
    JSONPLUG_REFUSAL_SYNTAX = 1,
    JSONPLUG_REFUSAL_TYPE_MISMATCH = 2,
    JSONPLUG_REFUSAL_OUT_OF_RANGE = 3,
    JSONPLUG_REFUSAL_INVALID_VALUE = 4
};

/* Core's room for the reason of JSONPLUG_REJECTED, or in `message` of JSONPLUG_FAILED. A plugin
 * that stops because core said so leaves it alone. */
typedef struct jsonplug_refusal {
    uint32_t kind;
    size_t offset; /* on decoding: where in the input */
    jsonplug_message message;
} jsonplug_refusal;

/* Core owns these two until the call returns; use them on its thread only. */
typedef struct jsonplug_decoding jsonplug_decoding;
struct jsonplug_decoding {
    /* `take` stops a document that opens more arrays and objects than this. */
    uint32_t max_depth;
    /* Takes the item that starts at `offset`. False means stop. Core checks UTF-8, that reals are
     * finite, the range of times and the kinds of keys, and words those errors. */
    bool (*take)(const jsonplug_decoding* self, const jsonplug_item* item, size_t offset);
    jsonplug_refusal* refusal;
};

typedef struct jsonplug_encoding jsonplug_encoding;
struct jsonplug_encoding {
    /* The next item, or NULL after the last. A refusal is about the item that was given last.
     * Texts are valid UTF-8, reals are finite, and times lie in the years 0000 to 9999. */
    const jsonplug_item* (*next)(const jsonplug_encoding* self);
    jsonplug_output* output;
    jsonplug_refusal* refusal;
};

/* What a format's jsonplug_direct.write is really given. A document starts at the output's first
 * cursor, and `written` answers the bytes from there to its cursor now, wherever the buffer has
 * moved. With it, a plugin can go back to fill in a count. */
typedef struct jsonplug_format_writing {
    jsonplug_direct_writing direct;
    size_t (*written)(const jsonplug_output* output);
} jsonplug_format_writing;

/* The table of JSONPLUG_FORMAT_ID. */
typedef struct jsonplug_format {
    /* Each is a list in lower case that ends with NULL, the usual one first: "application/cbor";
     * "cbor", without the dot. */
    const char* const* media_types;
    const char* const* extensions;
    /* The bit `1 << JSONPLUG_FORM_x` for each of BYTES, UUID, OBJECT_ID and TIME that `encode`
     * takes. It gets the others as the text that JSON has for them. */
    uint32_t forms;

    /* Decodes exactly one document, with no byte after it. The input is never empty and has no
     * padding. The state and the threads are as for jsonplug_plugin.parse. Neither function may
     * answer JSONPLUG_DECLINED, since core knows nothing of the format. */
    jsonplug_status (*decode)(void* state, const char* bytes, size_t size,
                              const jsonplug_decoding* decoding);
    /* Encodes one document. Core discards the output unless the answer is JSONPLUG_OK. */
    jsonplug_status (*encode)(void* state, const jsonplug_encoding* encoding);
} jsonplug_format;

#ifdef __cplusplus
}
#endif

#endif
