/* Pins the ABI's layout and constants. It is compiled as strict C99 and as C++20. Members may be
 * appended to a struct that has `struct_size`; any other change needs a new ABI version. */
#include <jsonplug/abi.h>
#include <jsonplug/abi/format.h>

#include <stdio.h>

static int failures = 0;

static void expect(const char* what, size_t found, size_t expected) {
    if (found != expected) {
        printf("%s is %zu, but must stay %zu\n", what, found, expected);
        ++failures;
    }
}

/* A place is a number of bytes and a number of pointers, so that it holds for 32 bits too. */
#define PLACE(bytes, words) ((size_t)(bytes) + (size_t)(words) * sizeof(void*))
#define AT(type, member, bytes, words)                                                             \
    expect(#type "." #member, offsetof(jsonplug_##type, member), PLACE(bytes, words))
#define SIZE(type, bytes, words) expect(#type, sizeof(jsonplug_##type), PLACE(bytes, words))
#define IS(name, value) expect(#name, JSONPLUG_##name, value)

/* clang-format off */
static void pin_version_1(void) {
    IS(ABI_VERSION, 1);
    IS(STOP, 0); IS(CONTINUE, 1); IS(SKIP, 2);
    IS(OK, 0); IS(REJECTED, 1); IS(DECLINED, 2); IS(FAILED, 3); IS(NO_MEMORY, 4);
    SIZE(flow, 4, 0); SIZE(status, 4, 0); SIZE(message, 256, 0);

    AT(events, null, 0, 0); AT(events, boolean, 0, 1); AT(events, int64, 0, 2);
    AT(events, uint64, 0, 3); AT(events, real, 0, 4); AT(events, number, 0, 5);
    AT(events, string, 0, 6); AT(events, key, 0, 7); AT(events, begin_array, 0, 8);
    AT(events, end_array, 0, 9); AT(events, begin_object, 0, 10); AT(events, end_object, 0, 11);
    AT(events, skipped, 0, 12); AT(events, raw, 0, 13); SIZE(events, 0, 14);

    AT(sink, events, 0, 0); AT(sink, context, 0, 1); SIZE(sink, 0, 2);
    AT(stream, next, 0, 0); AT(stream, context, 0, 1); SIZE(stream, 0, 2);
    AT(output, cursor, 0, 0); AT(output, end, 0, 1); AT(output, grow, 0, 2); SIZE(output, 0, 3);
    AT(option, key, 0, 0); AT(option, value, 0, 1); SIZE(option, 0, 2);

    AT(reading, struct_size, 0, 0); AT(reading, max_depth, 4, 0); AT(reading, sink, 8, 0);
    AT(reading, message, 8, 2); AT(reading, more, 8, 3);
    AT(writing, struct_size, 0, 0); AT(writing, max_depth, 4, 0); AT(writing, emit, 8, 0);
    AT(writing, output, 8, 1); AT(writing, message, 8, 2); AT(writing, emit_all, 8, 3);
    AT(writing, refusal, 8, 4);

    AT(plugin, abi_version, 0, 0); AT(plugin, struct_size, 4, 0); AT(plugin, name, 8, 0);
    AT(plugin, library_version, 8, 1); AT(plugin, open, 8, 2); AT(plugin, close, 8, 3);
    AT(plugin, parse, 8, 4); AT(plugin, parse_stream, 8, 5); AT(plugin, write, 8, 6);
    AT(plugin, extension, 8, 7);
}

static void pin_format(void) {
    IS(FORMAT_REVISION, 2);
    AT(format, forms, 4, 0); AT(format, media_types, 8, 0); AT(format, extensions, 8, 1);
    AT(more_events, item, 0, 1); AT(more_events, locate, 0, 2);
    AT(item, flags, 4, 0); AT(item, number, 8, 0); AT(item, real, 16, 0); AT(item, instant, 24, 0);
    AT(item, text, 40, 0); SIZE(item, 40, 2);
}
/* clang-format on */

int main(void) {
    pin_version_1();
    pin_format();
    return failures == 0 ? 0 : 1;
}
