/* Descriptors of an application's types. They belong to the `direct` extension and share its
 * revision. Core owns them; they never change or go away, and any thread may read them.
 *
 * Their functions run on the calling thread and do not throw. One that answers false or NULL has
 * failed (no memory, a value that does not fit, an exception that core now holds): stop. */
#ifndef JSONPLUG_ABI_TYPE_H
#define JSONPLUG_ABI_TYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jsonplug_type jsonplug_type;

/* A descriptor's `kind`, which tells the member of `as` that is set, if any. */
enum {
    JSONPLUG_KIND_BOOL = 1,
    JSONPLUG_KIND_INTEGER = 2, /* of 1, 2, 4 or 8 bytes */
    JSONPLUG_KIND_REAL = 3,    /* of 4 or 8 bytes */
    JSONPLUG_KIND_TEXT = 4,
    JSONPLUG_KIND_NULLABLE = 5,
    JSONPLUG_KIND_LIST = 6,
    JSONPLUG_KIND_MAP = 7,
    JSONPLUG_KIND_RECORD = 8,
    JSONPLUG_KIND_CHOICE = 9,
    JSONPLUG_KIND_PROXY = 10,
    JSONPLUG_KIND_DOCUMENT = 11 /* any value, kept as a tape */
};

/* Features change what a kind means. A plugin hands a value back to core if its type has a
 * feature that the plugin does not implement. */
enum {
    JSONPLUG_FEATURE_SIGNED = 1 << 0,          /* integer */
    JSONPLUG_FEATURE_QUOTED = 1 << 1,          /* integer, real: in quotes, or bare on reading */
    JSONPLUG_FEATURE_RAW = 1 << 2,             /* text: the bytes of any JSON value */
    JSONPLUG_FEATURE_NULL_ONLY = 1 << 3,       /* nullable: has no target and no functions */
    JSONPLUG_FEATURE_FIXED = 1 << 4,           /* list: `length` elements from the object's start */
    JSONPLUG_FEATURE_FRESH_ELEMENTS = 1 << 5,  /* list: never read into an existing element */
    JSONPLUG_FEATURE_POSITIONAL = 1 << 6,      /* record: an array of its fields, none omitted */
    JSONPLUG_FEATURE_REFUSES_UNKNOWN = 1 << 7, /* record */
    JSONPLUG_FEATURE_KEEPS_UNKNOWN = 1 << 8,   /* record */
    JSONPLUG_FEATURE_SIBLING_TAGS = 1 << 9,    /* record: a key selects a field's alternative */
    JSONPLUG_FEATURE_DYNAMIC = 1 << 10,        /* choice: jsonplug::Value; has no alternatives */
    JSONPLUG_FEATURE_LATE_BOUND = 1 << 11,     /* proxy: core looks up its converter at each use */
    JSONPLUG_FEATURE_BOUNDED = 1 << 12,        /* integer, real, text, list, map: see `bounds` */
    JSONPLUG_FEATURE_CONSTANT = 1 << 13,       /* bool, integer, text: see `constant` */
    JSONPLUG_FEATURE_CHECKED = 1 << 14,        /* record: see `check` */
    JSONPLUG_FEATURE_ANY_KEY_CASE = 1 << 15,   /* record: keys match in any ASCII case */
    /* choice: its tags are integers, and `tag` has their digits. Also on a record that has such a
     * choice under a sibling tag. */
    JSONPLUG_FEATURE_INTEGER_TAGS = 1 << 16,
    JSONPLUG_FEATURE_TAG_AS_KEY = 1 << 17, /* choice: an object of one member, named by the tag */
    JSONPLUG_FEATURE_BY_SHAPE = 1 << 18    /* choice: the alternative that the whole value fits */
};

/* Hints allow short cuts, and may be ignored. */
enum {
    /* Needs neither `construct` before a read nor `destroy` after it, and moves by memcpy. */
    JSONPLUG_HINT_PLAIN = 1 << 0,
    JSONPLUG_HINT_HAS_FORM = 1 << 1,  /* text: `form` is set */
    JSONPLUG_HINT_SELECTIVE = 1 << 2, /* text, proxy: `admits` is set */
    JSONPLUG_HINT_HAS_TAPE = 1 << 3,  /* document, dynamic choice: `tape` is set */
    /* The object may be looked at in place of a call of `view` or `get`. A text starts with a
     * jsonplug_chars, whose data is never NULL. A list starts with the addresses of its elements'
     * start and end. A nullable starts with its target, and has a bool at `flag_offset` that
     * tells whether there is one. */
    JSONPLUG_HINT_OPEN_LAYOUT = 1 << 5,
    JSONPLUG_HINT_REALLOCATES = 1 << 6 /* list: `reallocate` is set */
};

/* Bytes without a closing NUL. */
typedef struct jsonplug_chars {
    const char* data;
    size_t size;
} jsonplug_chars;

/* A list's elements, side by side. */
typedef struct jsonplug_elements {
    void* data;
    size_t count;
} jsonplug_elements;

/* See `assign_padded`. */
#define JSONPLUG_TEXT_PADDING 32

/* Whatever is a string in JSON, also an enum's name or a time. */
typedef struct jsonplug_text_type {
    /* Takes unescaped, valid UTF-8. */
    bool (*assign)(void* object, const char* text, size_t size);
    /* One of `view` and `format` is set. Neither checks UTF-8. `view` lends the object's text,
     * with NULL data for a value that has none. */
    jsonplug_chars (*view)(const void* object);
    /* Answers the text's size, and writes it if it fits; SIZE_MAX for a value that has none. */
    size_t (*format)(const void* object, char* buffer, size_t capacity);
    /* As `assign`, for a caller that can lend JSONPLUG_TEXT_PADDING bytes at `text`, however
     * short the text is. That spares a copy the branches on its length. */
    bool (*assign_padded)(void* object, const char* text, size_t size);
} jsonplug_text_type;

/* An optional or a pointer. */
typedef struct jsonplug_nullable_type {
    const jsonplug_type* target;
    /* The target to read into, made if need be. */
    void* (*engage)(void* object);
    void (*reset)(void* object);
    /* NULL for null. */
    const void* (*get)(const void* object);
} jsonplug_nullable_type;

/* A fixed list has only `element` and `length`. Any other has `truncate`, `visit`, and `slot` or
 * `append` or both. */
typedef struct jsonplug_list_type {
    const jsonplug_type* element;
    size_t length;
    /* Optional: the elements, where they lie side by side. Valid until the list changes. */
    jsonplug_elements (*view)(const void* object);
    /* The element at `index`, which is at most the list's size; at the size, a new one. */
    void* (*slot)(void* object, size_t index);
    /* Keeps the first `keep` elements of this read, and adds `count` from `staged` by moving
     * them. It destroys the staged elements, also when it fails. */
    bool (*append)(void* object, size_t keep, void* staged, size_t count);
    /* Ends a read of `count` elements by dropping older ones beyond them. */
    void (*truncate)(void* object, size_t count);
    /* Calls `each` in order until that answers false, and answers whether none did. */
    bool (*visit)(const void* object, bool (*each)(void* context, const void* element),
                  void* context);
} jsonplug_list_type;

/* An object with any keys, and values of one type. */
typedef struct jsonplug_map_type {
    /* Keys are passed as unescaped text whatever their type. */
    const jsonplug_type* key;
    const jsonplug_type* value;
    /* A read starts with this. */
    void (*clear)(void* object);
    /* The value to read into. `repeated` tells whether the key was there already. */
    void* (*insert)(void* object, const char* key, size_t size, bool* repeated);
    /* As for lists. A key with NULL data has no text. Keys are not checked for UTF-8. */
    bool (*visit)(const void* object,
                  bool (*each)(void* context, jsonplug_chars key, const void* value),
                  void* context);
} jsonplug_map_type;

/* The `flags` of a field. */
enum {
    JSONPLUG_FIELD_OMIT_NULL = 1 << 0,     /* a nullable that is not written while it is null */
    JSONPLUG_FIELD_WRITE_ONLY = 1 << 1,    /* on reading, its value is skipped and may be missing */
    JSONPLUG_FIELD_TAG = 1 << 2,           /* holds no data: selects the alternative of `partner` */
    JSONPLUG_FIELD_TAGGED = 1 << 3,        /* a choice selected by the field `partner` */
    JSONPLUG_FIELD_NULL_AS_ABSENT = 1 << 4 /* null reads as if the key were missing */
};

/* One key of a record. Its member lies `offset` bytes into the record. */
typedef struct jsonplug_field {
    /* Unescaped, valid UTF-8. Aliases are further names for reading. */
    jsonplug_chars name;
    const jsonplug_chars* aliases;
    size_t alias_count;
    const jsonplug_type* type;
    size_t offset;
    uint32_t flags;
    uint32_t partner;
    /* Gives the member the value that absence means. NULL for a required or write-only field. */
    bool (*restore)(void* member);
    /* Optional: whether to leave the member out on writing. */
    bool (*omit)(const void* member);
} jsonplug_field;

/* A struct or a tuple. Its fields are in the order of writing. */
typedef struct jsonplug_record_type {
    const jsonplug_field* fields;
    size_t field_count;
    /* With JSONPLUG_FEATURE_KEEPS_UNKNOWN: the map that takes the other keys. */
    const jsonplug_field* unknown_keys;
} jsonplug_record_type;

/* One of the types that a choice can hold. */
typedef struct jsonplug_alternative {
    /* NULL data for null under an inner tag, and for the alternative that takes unknown tags.
     * That one is a record of two fields: the tag as text, and the content as raw text. */
    jsonplug_chars tag;
    const jsonplug_type* type;
} jsonplug_alternative;

/* A variant, or a base class that lists its derived ones. */
typedef struct jsonplug_choice_type {
    const jsonplug_alternative* alternatives;
    size_t alternative_count;
    /* The key of the inner tag. NULL data where anything else selects. */
    jsonplug_chars tag_key;
    /* Makes `index` the active alternative, and answers it to read into. */
    void* (*select)(void* object, size_t index);
    const void* (*active)(const void* object, size_t* index);
} jsonplug_choice_type;

/* A type that is read and written as another. The caller constructs and destroys that stand-in. */
typedef struct jsonplug_proxy_type {
    const jsonplug_type* stand_in;
    /* May move from the stand-in. NULL for the type of a write-only field. */
    bool (*load)(void* object, void* stand_in);
    bool (*store)(const void* object, void* stand_in);
} jsonplug_proxy_type;

/* A number in the representation of its type; a size is `natural`. */
typedef union jsonplug_number {
    int64_t integer;
    uint64_t natural;
    double real;
} jsonplug_number;

/* Both ends are allowed, and hold on reading and on writing. They limit a number itself, the
 * characters of a text, the elements of a list or the members of a map. An end that no rule gives
 * is the type's own: its lowest or highest value, infinity, 0 or UINT64_MAX. */
typedef struct jsonplug_bounds {
    jsonplug_number min;
    jsonplug_number max;
} jsonplug_bounds;

/* The one value of a type that has no object and no functions. A bool is 0 or 1, and an integer
 * has eight bytes. */
typedef struct jsonplug_constant {
    jsonplug_number number;
    jsonplug_chars text;
} jsonplug_constant;

/* A moment, counted from 1970 in UTC. `nanoseconds` is from 0 to 999,999,999. */
typedef struct jsonplug_instant {
    int64_t seconds;
    int64_t nanoseconds;
} jsonplug_instant;

/* The `meaning` of a jsonplug_text_form. */
enum {
    JSONPLUG_FORM_BYTES = 1,      /* as text, base64 */
    JSONPLUG_FORM_UUID = 2,       /* 16 bytes */
    JSONPLUG_FORM_OBJECT_ID = 3,  /* BSON's 12 bytes; as text, hexadecimal digits */
    JSONPLUG_FORM_TIME = 4,       /* an instant; as text, RFC 3339 */
    JSONPLUG_FORM_LOCAL_TIME = 5, /* text only: a time without a zone */
    JSONPLUG_FORM_DATE = 6        /* text only */
};

/* What a text stands for, and the way to that value for a format with its own form of it. Only
 * the pair of functions that suits the meaning is set. */
typedef struct jsonplug_text_form {
    uint32_t meaning;
    bool (*assign_bytes)(void* object, const char* bytes, size_t size);
    jsonplug_chars (*view_bytes)(const void* object);
    bool (*assign_instant)(void* object, jsonplug_instant instant);
    bool (*view_instant)(const void* object, jsonplug_instant* instant);
} jsonplug_text_form;

/* The descriptor of one type. */
struct jsonplug_type {
    uint32_t kind;
    uint32_t features;
    uint32_t hints;
    uint32_t alignment;
    size_t size;
    bool (*construct)(void* storage);
    void (*destroy)(void* object);
    union {
        jsonplug_list_type list;
        jsonplug_text_type text;
        jsonplug_nullable_type nullable;
        jsonplug_map_type map;
        jsonplug_record_type record;
        jsonplug_choice_type choice;
        jsonplug_proxy_type proxy;
    } as;
};

/* Stands directly behind a descriptor. Read a member only if the type has the feature or hint that
 * names it: an older core's descriptors have nothing behind them. */
typedef struct jsonplug_type_extras {
    const jsonplug_bounds* bounds;
    const jsonplug_constant* constant;
    /* Runs the application's check on a record that has been read whole. */
    bool (*check)(void* object);
    const jsonplug_text_form* form;
    /* Whether reading would take this text or, for a proxy over an integer, the number with these
     * digits. It runs none of the application's code and holds no exception. */
    bool (*admits)(const jsonplug_type* self, const char* text, size_t size);
    /* See abi/tape.h. */
    const struct jsonplug_tape_access* tape;
    size_t flag_offset;
    /* Moves a list's elements to storage for `capacity` of them, which is at least their number,
     * and answers the capacity that the list then has. It changes nothing for 0, or without
     * memory. */
    size_t (*reallocate)(void* object, size_t capacity);
} jsonplug_type_extras;

/* What stands behind a descriptor. */
static inline const jsonplug_type_extras* jsonplug_extras(const jsonplug_type* type) {
    return (const jsonplug_type_extras*)(type + 1);
}

#ifdef __cplusplus
}
#endif

#endif
