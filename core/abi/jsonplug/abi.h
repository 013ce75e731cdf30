/* Version 1 of the plugin ABI, in C99. The optional extensions are in abi/fast.h, for speed, and
 * in abi/format.h and abi/text_format.h, for formats other than JSON. */
#ifndef JSONPLUG_ABI_H
#define JSONPLUG_ABI_H

#include <jsonplug/abi/events.h>
#include <jsonplug/abi/io.h>
#include <jsonplug/abi/plugin.h>

#endif
