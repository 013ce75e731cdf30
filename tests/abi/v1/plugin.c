/* A version 1 plugin that uses every event and every function that core offers. It is no full
 * parser: it declines escapes, text that is not ASCII and, unless it is told how to spell their
 * exponent, writing reals. It trusts its input's punctuation, so give it only valid JSON. */
#include <jsonplug/abi.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct state {
    char exponent;
    char input[1024];
    jsonplug_output* output;
    bool follows_value;
} state;

static jsonplug_status open_state(const jsonplug_option* options, size_t count, void** made,
                                  jsonplug_message* message) {
    if (count > 1 || (count == 1 && strcmp(options[0].key, "exponent") != 0)) {
        snprintf(message->text, sizeof message->text, "the only option is exponent");
        return JSONPLUG_FAILED;
    }
    state* self = calloc(1, sizeof(state));
    if (self != NULL && count == 1) {
        self->exponent = options[0].value[0];
    }
    *made = self;
    return self != NULL ? JSONPLUG_OK : JSONPLUG_FAILED;
}

static jsonplug_flow send_number(const jsonplug_sink* sink, const char* text, size_t size) {
    if (memchr(text, '.', size) != NULL) {
        return sink->events->real(sink->context, strtod(text, NULL));
    }
    if (size > 18 || strcspn(text, "eE") < size) {
        return sink->events->number(sink->context, text, size);
    }
    return *text == '-' ? sink->events->int64(sink->context, strtoll(text, NULL, 10))
                        : sink->events->uint64(sink->context, strtoull(text, NULL, 10));
}

/* Sends the token at `text`, and sets its size. */
static jsonplug_flow send_token(const jsonplug_sink* sink, const char* text, size_t* size) {
    const jsonplug_events* events = sink->events;
    *size = 1;
    switch (*text) {
    case '[':
        return events->begin_array(sink->context);
    case ']':
        return events->end_array(sink->context);
    case '{':
        return events->begin_object(sink->context);
    case '}':
        return events->end_object(sink->context);
    case '"':
        *size = strcspn(text + 1, "\"") + 2;
        return (text[*size] == ':' ? events->key : events->string)(sink->context, text + 1,
                                                                   *size - 2);
    default:
        *size = strcspn(text, ",]} \n");
        if (*text == 'n') {
            return events->null(sink->context);
        }
        return *text == 't' || *text == 'f' ? events->boolean(sink->context, *text == 't')
                                            : send_number(sink, text, *size);
    }
}

static jsonplug_status parse_stream(void* opened, const jsonplug_stream* stream,
                                    const jsonplug_reading* reading) {
    state* self = opened;
    memset(self->input, 0, sizeof self->input);
    const char* piece = NULL;
    size_t size = 0;
    for (size_t used = 0; stream->next(stream->context, &piece, &size);) {
        for (size_t i = 0; i < size; ++i) {
            if (piece[i] == '\\' || (piece[i] & 0x80) != 0 || used + 3 > sizeof self->input) {
                return JSONPLUG_DECLINED;
            }
            self->input[used++] = piece[i];
        }
    }
    const jsonplug_sink* sink = &reading->sink;
    jsonplug_flow flow = JSONPLUG_CONTINUE;
    for (const char* at = self->input; *(at += strspn(at, ",: \n")) != '\0'; at += size) {
        if (flow == JSONPLUG_SKIP && strchr("[{\"", *at) == NULL) {
            size = strcspn(at, ",}");
            flow = sink->events->skipped(sink->context);
        } else {
            flow = send_token(sink, at, &size);
        }
        if (flow == JSONPLUG_STOP) {
            return JSONPLUG_REJECTED;
        }
    }
    return JSONPLUG_OK;
}

static bool put(state* self, const char* text, size_t size) {
    jsonplug_output* output = self->output;
    if ((size_t)(output->end - output->cursor) < size && !output->grow(output, size)) {
        return false;
    }
    memcpy(output->cursor, text, size);
    output->cursor += size;
    return true;
}

static jsonplug_flow put_raw(void* context, const char* text, size_t size) {
    state* self = context;
    const bool separated = !self->follows_value || put(self, ",", 1);
    self->follows_value = true;
    return separated && put(self, text, size);
}

static jsonplug_flow put_word(void* context, const char* word) {
    state* self = context;
    self->follows_value = self->follows_value && strchr("]}", *word) == NULL;
    const jsonplug_flow flow = put_raw(self, word, strlen(word));
    self->follows_value = strchr("[{", *word) == NULL;
    return flow;
}

static jsonplug_flow put_null(void* context) {
    return put_word(context, "null");
}

static jsonplug_flow put_boolean(void* context, bool value) {
    return put_word(context, value ? "true" : "false");
}

static jsonplug_flow put_int64(void* context, int64_t value) {
    char text[32];
    snprintf(text, sizeof text, "%" PRId64, value);
    return put_word(context, text);
}

static jsonplug_flow put_uint64(void* context, uint64_t value) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, value);
    return put_word(context, text);
}

static jsonplug_flow put_real(void* context, double value) {
    const state* self = context;
    char text[32];
    snprintf(text, sizeof text, "%.16e", value);
    *strchr(text, 'e') = self->exponent;
    return self->exponent != '\0' && put_word(context, text);
}

static jsonplug_flow put_string(void* context, const char* text, size_t size) {
    return put_raw(context, "\"", 1) && put(context, text, size) && put(context, "\"", 1);
}

static jsonplug_flow put_key(void* context, const char* text, size_t size) {
    state* self = context;
    const bool written = put_string(self, text, size) && put(self, ":", 1);
    self->follows_value = false;
    return written;
}

static jsonplug_flow begin_array(void* context) {
    return put_word(context, "[");
}

static jsonplug_flow end_array(void* context) {
    return put_word(context, "]");
}

static jsonplug_flow begin_object(void* context) {
    return put_word(context, "{");
}

static jsonplug_flow end_object(void* context) {
    return put_word(context, "}");
}

static jsonplug_status write_document(void* opened, const jsonplug_writing* writing) {
    static const jsonplug_events events = {
        put_null, put_boolean, put_int64, put_uint64,   put_real,   NULL, put_string,
        put_key,  begin_array, end_array, begin_object, end_object, NULL, put_raw};
    state* self = opened;
    self->output = writing->output;
    self->follows_value = false;
    const jsonplug_sink sink = {&events, self};
    return writing->emit(writing, &sink) ? JSONPLUG_OK : JSONPLUG_DECLINED;
}

static const char* library_version(void) {
    return "1.0";
}

__attribute__((visibility("default")))
const jsonplug_plugin JSONPLUG_ENTRY = {JSONPLUG_ABI_VERSION,
                                        sizeof(jsonplug_plugin),
                                        "frozen",
                                        library_version,
                                        open_state,
                                        free,
                                        NULL,
                                        parse_stream,
                                        write_document,
                                        NULL};
