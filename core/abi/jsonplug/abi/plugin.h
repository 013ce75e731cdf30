/* The one constant that a plugin exports. No function here may throw or call longjmp past core. */
#ifndef JSONPLUG_ABI_PLUGIN_H
#define JSONPLUG_ABI_PLUGIN_H

#include <jsonplug/abi/events.h>
#include <jsonplug/abi/io.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JSONPLUG_ABI_VERSION 1

/* The name of the exported jsonplug_plugin. A build for static linking defines another, so that
 * several plugins fit in one program. */
#ifndef JSONPLUG_ENTRY
#define JSONPLUG_ENTRY jsonplug_entry
#endif

/* What a plugin returns from a call. */
typedef int32_t jsonplug_status;
enum {
    JSONPLUG_OK = 0,
    /* The input is not JSON, or the other side returned JSONPLUG_STOP. Core words the error. */
    JSONPLUG_REJECTED = 1,
    /* The library cannot handle this document exactly. Core does it instead. */
    JSONPLUG_DECLINED = 2,
    /* The plugin's own fault, explained in the call's jsonplug_message. */
    JSONPLUG_FAILED = 3,
    /* An allocation failed. The application gets std::bad_alloc. */
    JSONPLUG_NO_MEMORY = 4
};

/* Core's room for a NUL-terminated explanation of JSONPLUG_FAILED. */
typedef struct jsonplug_message {
    char text[256];
} jsonplug_message;

/* One entry of `options` in plugins.toml. Numbers and booleans arrive as their text. */
typedef struct jsonplug_option {
    const char* key;
    const char* value;
} jsonplug_option;

/* See abi/format.h. */
typedef struct jsonplug_more_events jsonplug_more_events;

/* The arguments of one read. Core owns them until the call returns. Later versions may append
 * members; `struct_size` tells. */
typedef struct jsonplug_reading {
    uint32_t struct_size;
    /* Documents with this many open arrays and objects must be read. The sink stops deeper ones,
     * but it cannot see into a `skipped` value. */
    uint32_t max_depth;
    jsonplug_sink sink;
    jsonplug_message* message;
    /* For formats: the sink's events beyond JSON. */
    const jsonplug_more_events* more;
    /* For formats with references: the bytes of memory that what they repeat may take. */
    uint64_t max_repeated;
} jsonplug_reading;

/* The arguments of one write, owned like jsonplug_reading. */
typedef struct jsonplug_writing jsonplug_writing;
struct jsonplug_writing {
    uint32_t struct_size;
    uint32_t max_depth;
    /* Sends the document to the plugin's sink. Call it once. False means that either side
     * stopped. Strings are valid UTF-8 and reals are finite. */
#pragma push_macro("emit") /* Qt has one. */
#undef emit
    bool (*emit)(const jsonplug_writing* self, const jsonplug_sink* sink);
#pragma pop_macro("emit")
    jsonplug_output* output;
    jsonplug_message* message;
    /* For formats: as `emit`, to a sink that also has the events beyond JSON. */
    bool (*emit_all)(const jsonplug_writing* self, const jsonplug_sink* sink,
                     const jsonplug_more_events* more);
    /* For formats: one that cannot hold the latest value puts a JSONPLUG_REFUSAL_x here and the
     * reason in `message`, and stops. Core adds the value's path. */
    uint32_t* refusal;
};

/* A plugin's entry. */
typedef struct jsonplug_plugin {
    uint32_t abi_version; /* JSONPLUG_ABI_VERSION */
    uint32_t struct_size; /* sizeof(jsonplug_plugin) */
    const char* name;

    /* The version of the library that is really loaded, in storage that lasts. Any thread. */
    const char* (*library_version)(void);

    /* Optional. Makes a state: the plugin's parser, buffers and options. Core opens as many as it
     * has calls in progress, from any thread, and gives each to one call at a time. The options
     * are core's and last until `open` returns. Without `open`, the state is NULL. */
    jsonplug_status (*open)(const jsonplug_option* options, size_t option_count, void** state,
                            jsonplug_message* message);
    /* Frees a state that `open` made. Any thread; never during a call that uses the state. */
    void (*close)(void* state);

    /* Parse exactly one RFC 8259 document, with nothing but white space after it. One of the two
     * is required. The input stays core's, has no padding and no closing NUL, and has already
     * lost its byte order mark: a further one is an error. They run on any thread, at the same
     * time as calls with other states, which may also start inside an event. */
    jsonplug_status (*parse)(void* state, const char* text, size_t size,
                             const jsonplug_reading* reading);
    jsonplug_status (*parse_stream)(void* state, const jsonplug_stream* stream,
                                    const jsonplug_reading* reading);

    /* Optional. Writes one document without white space. Threads as for `parse`. Core discards
     * the output unless it returns JSONPLUG_OK. */
    jsonplug_status (*write)(void* state, const jsonplug_writing* writing);

    /* Optional. The table of an extension, in storage that lasts, or NULL unless the plugin has
     * exactly this revision of it. `id` is core's. Any thread. */
    const void* (*extension)(const char* id, uint32_t revision);
} jsonplug_plugin;

#ifdef __cplusplus
}
#endif

#endif
