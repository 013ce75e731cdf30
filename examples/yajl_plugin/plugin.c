/* YAJL as a plugin in plain C that takes its input only as a stream. */
#include <jsonplug/sdk.h>

#include <yajl/yajl_parse.h>
#include <yajl/yajl_version.h>

#include <stdio.h>
#include <stdlib.h>

/* YAJL's callbacks return 0 for stop, as events do. Their context is the sink. */
#define EVENTS(sink) ((const jsonplug_sink*)(sink))->events
#define CONTEXT(sink) ((const jsonplug_sink*)(sink))->context

static int on_null(void* sink) {
    return EVENTS(sink)->null(CONTEXT(sink));
}

static int on_boolean(void* sink, int value) {
    return EVENTS(sink)->boolean(CONTEXT(sink), value != 0);
}

static int on_number(void* sink, const char* text, size_t size) {
    return EVENTS(sink)->number(CONTEXT(sink), text, size);
}

/* YAJL's own check lets overlong forms and surrogates through. */
static int on_string(void* sink, const unsigned char* bytes, size_t size) {
    const char* text = (const char*)bytes;
    return jsonplug_is_utf8(text, size) && EVENTS(sink)->string(CONTEXT(sink), text, size);
}

static int on_key(void* sink, const unsigned char* bytes, size_t size) {
    const char* text = (const char*)bytes;
    return jsonplug_is_utf8(text, size) && EVENTS(sink)->key(CONTEXT(sink), text, size);
}

static int on_begin_object(void* sink) {
    return EVENTS(sink)->begin_object(CONTEXT(sink));
}

static int on_end_object(void* sink) {
    return EVENTS(sink)->end_object(CONTEXT(sink));
}

static int on_begin_array(void* sink) {
    return EVENTS(sink)->begin_array(CONTEXT(sink));
}

static int on_end_array(void* sink) {
    return EVENTS(sink)->end_array(CONTEXT(sink));
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_map_key = on_key,
    .yajl_start_map = on_begin_object,
    .yajl_end_map = on_end_object,
    .yajl_start_array = on_begin_array,
    .yajl_end_array = on_end_array,
};

/* Watches the bytes for what YAJL accepts and JSON does not: form feeds and vertical tabs as white
 * space, a high surrogate without its low one, and an unclosed string after the document. */
typedef struct screen {
    bool in_string;
    bool wants_low_surrogate;
    /* The escape that is being read, such as \u12, in case a piece ends inside it. */
    char escape[7];
    size_t escape_size;
} screen;

static bool screen_passes(screen* self, char c) {
    if (self->escape_size == 0 && c != '\\') {
        self->in_string = self->in_string != (c == '"');
        return c != '\f' && c != '\v' && !self->wants_low_surrogate;
    }
    self->escape[self->escape_size++] = c;
    const bool is_unicode = self->escape[1] == 'u';
    if (self->escape_size == 1 || (is_unicode && self->escape_size < 6)) {
        return true;
    }
    self->escape_size = 0;
    const long code = is_unicode ? strtol(self->escape + 2, NULL, 16) : 0;
    const bool fits = self->wants_low_surrogate == (code >= 0xDC00 && code <= 0xDFFF);
    self->wants_low_surrogate = code >= 0xD800 && code <= 0xDBFF;
    return fits;
}

static bool feed(yajl_handle parser, const jsonplug_stream* stream) {
    screen screen = {0};
    const char* piece = NULL;
    size_t size = 0;
    while (stream->next(stream->context, &piece, &size)) {
        for (size_t i = 0; i < size; ++i) {
            if (!screen_passes(&screen, piece[i])) {
                return false;
            }
        }
        if (yajl_parse(parser, (const unsigned char*)piece, size) != yajl_status_ok) {
            return false;
        }
    }
    return !screen.in_string && yajl_complete_parse(parser) == yajl_status_ok;
}

static jsonplug_status parse_stream(void* state, const jsonplug_stream* stream,
                                    const jsonplug_reading* reading) {
    (void)state;
    jsonplug_sink sink = reading->sink;
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &sink);
    if (parser == NULL) {
        return jsonplug_fail(reading->message, "out of memory");
    }
    const bool finished = feed(parser, stream);
    yajl_free(parser);
    return finished ? JSONPLUG_OK : JSONPLUG_REJECTED;
}

static char version_text[32];

/* Runs as the plugin is loaded, before any thread can ask. */
__attribute__((constructor)) static void note_version(void) {
    const int version = yajl_version();
    snprintf(version_text, sizeof version_text, "%d.%d.%d", version / 10000, version / 100 % 100,
             version % 100);
}

static const char* library_version(void) {
    return version_text;
}

JSONPLUG_DEFINE_ENTRY = {
    .abi_version = JSONPLUG_ABI_VERSION,
    .struct_size = sizeof(jsonplug_plugin),
    .name = "yajl",
    .library_version = library_version,
    .parse_stream = parse_stream,
};
