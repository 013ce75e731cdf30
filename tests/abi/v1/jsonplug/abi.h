/* Version 1 of the plugin ABI, in C99. The optional speed extension is in abi/direct.h. */
#ifndef JSONPLUG_ABI_H
#define JSONPLUG_ABI_H

#include <jsonplug/abi/events.h>
#include <jsonplug/abi/io.h>
#include <jsonplug/abi/plugin.h>

#endif
