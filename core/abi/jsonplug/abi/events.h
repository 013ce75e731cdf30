/* The JSON events that pass between core and a plugin, in both directions. */
#ifndef JSONPLUG_ABI_EVENTS_H
#define JSONPLUG_ABI_EVENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a receiver returns for an event. */
typedef int32_t jsonplug_flow;
enum {
    /* Send nothing more, and return. */
    JSONPLUG_STOP = 0,
    JSONPLUG_CONTINUE = 1,
    /* From `key` only: the member's value is not wanted. Send it anyway, or send `skipped`. */
    JSONPLUG_SKIP = 2
};

/* Events go out in document order, on the thread of the call that was given the sink, and only
 * until that call returns. Text is UTF-8, has no closing NUL, may contain NUL, and stays the
 * sender's: it is valid during the event only. No event throws. */
typedef struct jsonplug_events {
    jsonplug_flow (*null)(void* context);
    jsonplug_flow (*boolean)(void* context, bool value);
    /* A number without fraction or exponent. Either event serves for a value that fits both.
     * "-0" is the integer 0. */
    jsonplug_flow (*int64)(void* context, int64_t value);
    jsonplug_flow (*uint64)(void* context, uint64_t value);
    /* A number with a fraction or an exponent, finite and correctly rounded. A writer must keep
     * a fraction or an exponent, and the sign of zero. */
    jsonplug_flow (*real)(void* context, double value);
    /* Any number as its JSON text. A parser may always send this in place of the three above.
     * A writer never receives it. */
    jsonplug_flow (*number)(void* context, const char* text, size_t size);
    /* Strings and keys travel unescaped. */
    jsonplug_flow (*string)(void* context, const char* text, size_t size);
    jsonplug_flow (*key)(void* context, const char* text, size_t size);
    jsonplug_flow (*begin_array)(void* context);
    jsonplug_flow (*end_array)(void* context);
    jsonplug_flow (*begin_object)(void* context);
    jsonplug_flow (*end_object)(void* context);
    /* From parsers only, after `key` returned JSONPLUG_SKIP. It stands for one whole value that
     * the parser has found valid and within max_depth. */
    jsonplug_flow (*skipped)(void* context);
    /* To writers only: one valid JSON value, to be copied byte for byte. A writer that cannot
     * do so returns JSONPLUG_STOP and declines the document. */
    jsonplug_flow (*raw)(void* context, const char* text, size_t size);
} jsonplug_events;

/* A receiver of events. Both pointers stay with whoever made the sink. */
typedef struct jsonplug_sink {
    const jsonplug_events* events;
    void* context;
} jsonplug_sink;

#ifdef __cplusplus
}
#endif

#endif
