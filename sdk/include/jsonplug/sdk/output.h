/* Writing into core's buffer. False means that there is no memory: stop, and core reports it. */
#ifndef JSONPLUG_SDK_OUTPUT_H
#define JSONPLUG_SDK_OUTPUT_H

#include <jsonplug/abi/io.h>

#include <string.h>

/* Makes room for `size` bytes at the cursor. */
static inline bool jsonplug_reserve(jsonplug_output* output, size_t size) {
    return (size_t)(output->end - output->cursor) >= size || output->grow(output, size);
}

/* Adds a copy of the text to the output. */
static inline bool jsonplug_append(jsonplug_output* output, const char* text, size_t size) {
    if (size == 0) {
        return true;
    }
    if (!jsonplug_reserve(output, size)) {
        return false;
    }
    memcpy(output->cursor, text, size);
    output->cursor += size;
    return true;
}

#endif
