/* A plugin with the `direct` extension, as it was written against version 1. It reads and writes
 * plain records itself, writes lists, and hands every other value back to core. Its parser declines
 * everything, so that a test can tell which way a document went. */
#include <jsonplug/abi.h>
#include <jsonplug/abi/direct.h>

#include <string.h>

/* The revision that it claims to have. */
#ifndef REVISION
#define REVISION JSONPLUG_DIRECT_REVISION
#endif

typedef struct reader {
    const char* at;
    const char* end;
    const jsonplug_direct_reading* reading;
} reader;

static bool is_plain(const jsonplug_type* type, uint32_t kind) {
    return type->kind == kind && type->features == 0;
}

static bool is_plain_record(const jsonplug_type* type) {
    if (!is_plain(type, JSONPLUG_KIND_RECORD) || type->as.record.unknown_keys != NULL) {
        return false;
    }
    for (size_t i = 0; i < type->as.record.field_count; ++i) {
        const jsonplug_field* field = &type->as.record.fields[i];
        if (field->flags != 0 || field->omit != NULL) {
            return false;
        }
    }
    return true;
}

static bool take(reader* in, const char* text, size_t size) {
    if ((size_t)(in->end - in->at) < size || memcmp(in->at, text, size) != 0) {
        return false;
    }
    in->at += size;
    return true;
}

/* It takes compact text with the keys in order, and scalars without a comma or brace in them. */
static bool read_value(reader* in, const jsonplug_type* type, void* object, uint32_t depth) {
    if (!is_plain_record(type)) {
        const char* start = in->at;
        while (in->at != in->end && *in->at != ',' && *in->at != '}') {
            ++in->at;
        }
        return in->reading->read_value(in->reading, type, object, start, (size_t)(in->at - start),
                                       depth);
    }
    if (depth >= in->reading->max_depth || !take(in, "{", 1)) {
        return false;
    }
    for (size_t i = 0; i < type->as.record.field_count; ++i) {
        const jsonplug_field* field = &type->as.record.fields[i];
        if ((i > 0 && !take(in, ",", 1)) || !take(in, "\"", 1) ||
            !take(in, field->name.data, field->name.size) || !take(in, "\":", 2) ||
            !read_value(in, field->type, (char*)object + field->offset, depth + 1)) {
            return false;
        }
    }
    return take(in, "}", 1);
}

static bool put(jsonplug_output* out, const char* text, size_t size) {
    if ((size_t)(out->end - out->cursor) < size && !out->grow(out, size)) {
        return false;
    }
    memcpy(out->cursor, text, size);
    out->cursor += size;
    return true;
}

/* The space after each comma is its mark. */
static bool write_value(const jsonplug_direct_writing* writing, const jsonplug_type* type,
                        const void* object, uint32_t depth) {
    jsonplug_output* out = writing->output;
    bool goes_on = depth < writing->max_depth;
    if (is_plain_record(type)) {
        goes_on = goes_on && put(out, "{", 1);
        for (size_t i = 0; goes_on && i < type->as.record.field_count; ++i) {
            const jsonplug_field* field = &type->as.record.fields[i];
            goes_on =
                (i == 0 || put(out, ", ", 2)) && put(out, "\"", 1) &&
                put(out, field->name.data, field->name.size) && put(out, "\":", 2) &&
                write_value(writing, field->type, (const char*)object + field->offset, depth + 1);
        }
        return goes_on && put(out, "}", 1);
    }
    if (type->kind == JSONPLUG_KIND_LIST && type->as.list.view != NULL) {
        const jsonplug_type* element = type->as.list.element;
        const jsonplug_elements all = type->as.list.view(object);
        goes_on = goes_on && put(out, "[", 1);
        for (size_t i = 0; goes_on && i < all.count; ++i) {
            goes_on =
                (i == 0 || put(out, ", ", 2)) &&
                write_value(writing, element, (const char*)all.data + i * element->size, depth + 1);
        }
        return goes_on && put(out, "]", 1);
    }
    return writing->write_value(writing, type, object, depth);
}

static const void* prepare(const jsonplug_type* type) {
    return type;
}

static bool read_document(void* state, const void* plan, const char* text, size_t size,
                          void* object, const jsonplug_direct_reading* reading) {
    reader in = {text, text + size, reading};
    (void)state;
    return read_value(&in, plan, object, 0) && in.at == in.end;
}

static bool write_document(void* state, const void* plan, const void* object,
                           const jsonplug_direct_writing* writing) {
    (void)state;
    return write_value(writing, plan, object, 0);
}

static jsonplug_status parse(void* state, const char* text, size_t size,
                             const jsonplug_reading* reading) {
    (void)state, (void)text, (void)size, (void)reading;
    return JSONPLUG_DECLINED;
}

static const void* extension(const char* id, uint32_t revision) {
    static const jsonplug_direct direct = {prepare, read_document, write_document};
    return strcmp(id, JSONPLUG_DIRECT_ID) == 0 && revision == REVISION ? &direct : NULL;
}

const jsonplug_plugin jsonplug_entry = {
    .abi_version = JSONPLUG_ABI_VERSION,
    .struct_size = sizeof(jsonplug_plugin),
    .name = "frozen_direct",
    .parse = parse,
    .extension = extension,
};
