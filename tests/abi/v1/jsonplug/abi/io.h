/* Where a plugin's bytes come from and where they go. Core owns each of these objects; a plugin
 * uses one only on the thread of the call that was given it, and only until that call returns. */
#ifndef JSONPLUG_ABI_IO_H
#define JSONPLUG_ABI_IO_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A document in pieces. A piece may end anywhere, also inside a character. */
typedef struct jsonplug_stream {
    /* Lends the next piece, which is never empty, until the next call. False at the end. */
    bool (*next)(void* context, const char** data, size_t* size);
    void* context;
} jsonplug_stream;

/* A window into core's output buffer. Write at `cursor` and move it forward. Bytes between
 * `cursor` and `end` may be used as scratch. */
typedef struct jsonplug_output jsonplug_output;
struct jsonplug_output {
    char* cursor;
    char* end;
    /* Makes room for `size` bytes at `cursor`. It may move the buffer: read both pointers again.
     * False means that there is no memory: stop, and core reports it. */
    bool (*grow)(jsonplug_output* self, size_t size);
};

#ifdef __cplusplus
}
#endif

#endif
