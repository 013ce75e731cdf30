/* The tape: a JSON value as one run of 64-bit words. A jsonplug::Document is one, and a
 * jsonplug::Value passes between core and a plugin as one. It belongs to the `direct` extension and
 * shares its revision. Tapes never leave the process.
 *
 * A node is a head word and then its payload, padded to whole words with any bytes. The next
 * sibling follows at once. No node holds an address, so a copy of its words is a tape too.
 *
 *     head = payload bytes << 16 | flags | kind
 *
 *     {"a": [1]}    OBJECT 1  STRING "a"  ARRAY 1  INT64 1                                    */
#ifndef JSONPLUG_ABI_TAPE_H
#define JSONPLUG_ABI_TAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t jsonplug_word;

/* A node's kind, and what its payload is. */
enum {
    JSONPLUG_NODE_NULL = 0,
    JSONPLUG_NODE_FALSE = 1,
    JSONPLUG_NODE_TRUE = 2,
    JSONPLUG_NODE_INT64 = 3,
    JSONPLUG_NODE_UINT64 = 4, /* only what INT64 cannot hold */
    JSONPLUG_NODE_DOUBLE = 5, /* a writer checks that it is finite */
    JSONPLUG_NODE_FLOAT = 6,  /* the double that JSON shows for it, which narrows back exactly */
    /* A word with the count, then the elements, then whatever `seal` has added. */
    JSONPLUG_NODE_ARRAY = 7,
    /* Likewise, with a key and a value for each member. A key is STRING or INTEGER_KEY. */
    JSONPLUG_NODE_OBJECT = 8,
    JSONPLUG_NODE_STRING = 9,       /* unescaped UTF-8 */
    JSONPLUG_NODE_INTEGER_KEY = 10, /* sign and digits */
    JSONPLUG_NODE_BIG_INTEGER = 11, /* sign and digits, past 64 bits */
    /* What only binary formats have: a word with the size of the string that JSON shows for it,
     * that string padded to whole words, and then the value's own bytes. */
    JSONPLUG_NODE_BYTES = 12,
    JSONPLUG_NODE_UUID = 13,
    JSONPLUG_NODE_OBJECT_ID = 14,
    JSONPLUG_NODE_INSTANT = 15, /* a jsonplug_instant; no string outside the years 0 to 9999 */
    JSONPLUG_NODE_CORE = 16     /* this kind and higher ones never reach a plugin */
};

/* The parts of a head word, and its flags. */
enum {
    JSONPLUG_NODE_KIND_MASK = 0xFF,
    /* string: known to be valid and to need no escape. It may always be left out. */
    JSONPLUG_NODE_PLAIN = 1 << 8,
    /* integer: its source held it in 64 bits, however small it is. */
    JSONPLUG_NODE_WIDE = 1 << 9,
    /* object, before `close`: a key comes twice. Bits 11 to 15 are core's. */
    JSONPLUG_NODE_REPEATS = 1 << 10,
    JSONPLUG_NODE_SIZE_SHIFT = 16
};

/* An array or object with more children than this must be sealed. */
#define JSONPLUG_TAPE_LARGE 64
/* This many words can be read and written past a tape's `capacity`. */
#define JSONPLUG_TAPE_PADDING 8

/* A block of words that core allocates. All zeros is a tape without one. */
typedef struct jsonplug_tape {
    jsonplug_word* words;
    size_t capacity;
    /* Core's own: `seal` has met a repeated key. */
    bool has_repeats;
} jsonplug_tape;

/* The way to a type's tape: jsonplug_type_extras.tape. The functions behave like the descriptors'
 * own.
 *
 * To read: `open`, write one node from word 0 on, and `close`, also after a failure. To write:
 * `view`. `scratch` is a tape that the plugin keeps between calls, and frees with `release`. */
typedef struct jsonplug_tape_access {
    /* The tape to fill: the object's own, or `scratch`. NULL for a type that is only written. */
    jsonplug_tape* (*open)(void* object, jsonplug_tape* scratch);
    /* Gives the object the value on the tape if that is whole, and else leaves it valid. */
    bool (*close)(void* object, jsonplug_tape* tape, bool is_whole);
    /* The object's root node, valid until the object or `scratch` changes. The writer checks
     * its depth, its reals, and its strings that are not PLAIN. */
    const jsonplug_word* (*view)(const void* object, jsonplug_tape* scratch);

    /* Makes `capacity` at least `words`. It keeps the content, but may move it. */
    bool (*reserve)(jsonplug_tape* tape, size_t words);
    /* Call it for the array or object at word `node` as soon as its head and count are written,
     * if it is large or REPEATS. It adds an index, and fails for a repeated key if `unique`;
     * else `close` resolves those. It may move the block, and answers where the node now ends,
     * or 0. */
    size_t (*seal)(jsonplug_tape* tape, size_t node, bool unique);
    void (*release)(jsonplug_tape* tape);
} jsonplug_tape_access;

#ifdef __cplusplus
}
#endif

#endif
