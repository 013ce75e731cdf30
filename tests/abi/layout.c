/* Pins the ABI's layout and constants. It is compiled as strict C99 and as C++20. Members may be
 * appended to a struct that has `struct_size`; any other change needs a new ABI version, or for
 * the descriptors a new revision of `direct`. */
#include <jsonplug/abi.h>
#include <jsonplug/abi/direct.h>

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
    IS(OK, 0); IS(REJECTED, 1); IS(DECLINED, 2); IS(FAILED, 3);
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
    AT(reading, message, 8, 2);
    AT(writing, struct_size, 0, 0); AT(writing, max_depth, 4, 0); AT(writing, emit, 8, 0);
    AT(writing, output, 8, 1); AT(writing, message, 8, 2);

    AT(plugin, abi_version, 0, 0); AT(plugin, struct_size, 4, 0); AT(plugin, name, 8, 0);
    AT(plugin, library_version, 8, 1); AT(plugin, open, 8, 2); AT(plugin, close, 8, 3);
    AT(plugin, parse, 8, 4); AT(plugin, parse_stream, 8, 5); AT(plugin, write, 8, 6);
    AT(plugin, extension, 8, 7);
}

static void pin_direct(void) {
    IS(DIRECT_REVISION, 1);
    AT(direct, prepare, 0, 0); AT(direct, read, 0, 1); AT(direct, write, 0, 2); SIZE(direct, 0, 3);
    AT(direct_reading, flags, 4, 0); AT(direct_reading, read_value, 8, 0);
    AT(direct_writing, output, 0, 1); AT(direct_writing, write_value, 0, 2);

    AT(type, features, 4, 0); AT(type, hints, 8, 0); AT(type, alignment, 12, 0);
    AT(type, size, 16, 0); AT(type, construct, 16, 1); AT(type, destroy, 16, 2);
    AT(type, as, 16, 3); SIZE(type, 16, 10);
    AT(field, type, 0, 4); AT(field, offset, 0, 5); AT(field, flags, 0, 6);
    AT(field, restore, 8, 6); SIZE(field, 8, 8);
    SIZE(text_type, 0, 4); SIZE(nullable_type, 0, 4); SIZE(list_type, 0, 7); SIZE(map_type, 0, 5);
    SIZE(record_type, 0, 3); SIZE(alternative, 0, 3); SIZE(choice_type, 0, 6);
    SIZE(proxy_type, 0, 3);
}
/* clang-format on */

int main(void) {
    pin_version_1();
    pin_direct();
    return failures == 0 ? 0 : 1;
}
