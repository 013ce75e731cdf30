/* The `direct` extension: a plugin reads and writes objects itself, led by type descriptors.
 *
 * It does the common case and never words an error. On anything wrong or unusual it answers false,
 * and core starts again with events. The revision covers the descriptors and the mapping rules as
 * well as these tables; a plugin with another revision is simply used through events. */
#ifndef JSONPLUG_ABI_DIRECT_H
#define JSONPLUG_ABI_DIRECT_H

#include <jsonplug/abi/io.h>
#include <jsonplug/abi/type.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JSONPLUG_DIRECT_ID "jsonplug.direct"
#define JSONPLUG_DIRECT_REVISION 1
/* The same table from a plugin that only writes by plan: its `read` is NULL. */
#define JSONPLUG_DIRECT_WRITER_ID "jsonplug.direct.writer"
/* A jsonplug_direct_pretty, beside either. All three share the revision. */
#define JSONPLUG_DIRECT_PRETTY_ID "jsonplug.direct.pretty"

/* The `flags` of jsonplug_direct_reading. */
enum {
    JSONPLUG_REFUSE_UNKNOWN_KEYS = 1 << 0, /* in every record that does not keep them */
    JSONPLUG_REFUSE_REPEATED_KEYS = 1 << 1 /* among a record's fields and in maps */
};

/* A hint on a choice by shape: nothing of its earlier value outlasts a read. So a plugin may try an
 * alternative that reaches no proxy and no check, and go on with another even after a descriptor's
 * function has failed. */
enum { JSONPLUG_HINT_MAY_TRY = 1 << 4 };

/* Core owns these two until the call returns; use them on its thread only. `depth` is the number
 * of arrays and objects that are open around the value. False means stop. */
typedef struct jsonplug_direct_reading jsonplug_direct_reading;
struct jsonplug_direct_reading {
    uint32_t max_depth;
    uint32_t flags;
    /* Hands back the bytes of exactly one value, for core to read into `object`. */
    bool (*read_value)(const jsonplug_direct_reading* self, const jsonplug_type* type, void* object,
                       const char* text, size_t size, uint32_t depth);
};

typedef struct jsonplug_direct_writing jsonplug_direct_writing;
struct jsonplug_direct_writing {
    uint32_t max_depth;
    jsonplug_output* output;
    /* Hands back one value, for core to write at the output's cursor. */
    bool (*write_value)(const jsonplug_direct_writing* self, const jsonplug_type* type,
                        const void* object, uint32_t depth);
};

/* The table of JSONPLUG_DIRECT_ID and JSONPLUG_DIRECT_WRITER_ID. */
typedef struct jsonplug_direct {
    /* The plugin's plan for a type, or NULL to leave that type to events. Core asks once, from
     * any thread, shares the plan between all threads and states, and keeps it for good. */
    const void* (*prepare)(const jsonplug_type* type);
    /* Reads a whole document into a constructed object that may hold an earlier value. The state,
     * the input and the threads are as for jsonplug_plugin.parse. */
    bool (*read)(void* state, const void* plan, const char* text, size_t size, void* object,
                 const jsonplug_direct_reading* reading);
    /* Optional. It must itself refuse NaN, infinity, invalid UTF-8 and too much depth. */
    bool (*write)(void* state, const void* plan, const void* object,
                  const jsonplug_direct_writing* writing);
} jsonplug_direct;

/* The table of JSONPLUG_DIRECT_PRETTY_ID. */
typedef struct jsonplug_direct_pretty {
    /* As jsonplug_direct.write, with one member or element a line and `indent` spaces a level. The
     * text must be that of core's writer, byte for byte. Core indents what is handed back. */
    bool (*write)(void* state, const void* plan, const void* object,
                  const jsonplug_direct_writing* writing, uint32_t indent);
} jsonplug_direct_pretty;

#ifdef __cplusplus
}
#endif

#endif
