/* Checks that JSON libraries often leave out: white space, UTF-8 and the grammar of numbers. They
 * are the ones that core itself uses. */
#ifndef JSONPLUG_SDK_TEXT_H
#define JSONPLUG_SDK_TEXT_H

#include <jsonplug/codec/text.h>

#endif
