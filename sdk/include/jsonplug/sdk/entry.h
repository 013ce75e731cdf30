/* Defining a plugin's entry, and reporting through it. */
#ifndef JSONPLUG_SDK_ENTRY_H
#define JSONPLUG_SDK_ENTRY_H

#include <jsonplug/abi/plugin.h>
#include <jsonplug/codec/extensions.h>

#include <string.h>

/* Starts the definition of the one exported constant: JSONPLUG_DEFINE_ENTRY = {...}; */
#ifdef __cplusplus
#define JSONPLUG_DEFINE_ENTRY                                                                      \
    extern "C" JSONPLUG_VISIBLE constinit const jsonplug_plugin JSONPLUG_ENTRY
#else
#define JSONPLUG_DEFINE_ENTRY JSONPLUG_VISIBLE const jsonplug_plugin JSONPLUG_ENTRY
#endif

/* A state should free buffers that one large document has grown past this size. */
#define JSONPLUG_RETAINED_BYTES ((size_t)64 * 1024 * 1024)

/* Explains the plugin's own fault, cutting a long reason between characters. Return the result. */
static inline jsonplug_status jsonplug_fail(jsonplug_message* message, const char* reason) {
    size_t size = strlen(reason);
    if (size >= sizeof message->text) {
        size = sizeof message->text - 1;
        while (size > 0 && ((unsigned char)reason[size] & 0xC0U) == 0x80U) {
            --size;
        }
    }
    memcpy(message->text, reason, size);
    message->text[size] = '\0';
    return JSONPLUG_FAILED;
}

#endif
