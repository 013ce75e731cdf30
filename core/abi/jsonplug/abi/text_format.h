/* The `text` extension: a format (see format.h) is one that people read and edit, such as YAML.
 *
 * Its `parse` gets valid UTF-8 without a byte order mark, which may be empty. If that holds no
 * document, it sends no event and is done. Core turns the offsets of `locate` into lines and
 * columns. Its `write` ends a document with a line break. */
#ifndef JSONPLUG_ABI_TEXT_FORMAT_H
#define JSONPLUG_ABI_TEXT_FORMAT_H

#include <jsonplug/abi/format.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JSONPLUG_TEXT_FORMAT_ID "jsonplug.text"
#define JSONPLUG_TEXT_FORMAT_REVISION 1

enum {
    JSONPLUG_EDIT_REPLACE = 1,
    /* A member that the object does not have, or an element before the one with that index. */
    JSONPLUG_EDIT_INSERT = 2,
    JSONPLUG_EDIT_REMOVE = 3
};

/* One change to a document that `parse` accepts. */
typedef struct jsonplug_edit {
    uint32_t action;
    jsonplug_chars document;
    /* One or more keys and decimal indexes. All but the last lead to an array or object. */
    const jsonplug_chars* path;
    size_t path_size;
} jsonplug_edit;

/* The table of JSONPLUG_TEXT_FORMAT_ID. Later versions may append members. */
typedef struct jsonplug_text_format {
    uint32_t struct_size;
    /* What stands between the documents of one file, or NULL if a file has only one. */
    const char* separator;
    /* May be NULL. As `write`, but the output is the edit's document with the value in its place,
     * and with every other byte as it was. For a removal the value is null. */
    jsonplug_status (*edit)(void* state, const jsonplug_edit* edit,
                            const jsonplug_writing* writing);
} jsonplug_text_format;

#ifdef __cplusplus
}
#endif

#endif
