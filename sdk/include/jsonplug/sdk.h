/* All that a plugin in C99 needs: the ABI, and helpers for what libraries get wrong. */
#ifndef JSONPLUG_SDK_H
#define JSONPLUG_SDK_H

#include <jsonplug/abi.h>
#include <jsonplug/sdk/entry.h>
#include <jsonplug/sdk/output.h>
#include <jsonplug/sdk/text.h>

#endif
