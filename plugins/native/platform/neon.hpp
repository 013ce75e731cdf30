#pragma once

// Highway's target for the NEON that every ARM64 processor has. In later versions of Highway,
// HWY_NEON also needs AES, which a Raspberry Pi 4 lacks.
#define JSONPLUG_NEON (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)

// With this, Highway takes NEON as given. Otherwise it compiles for the cryptographic extension,
// and GCC then refuses to inline such code into the standard library's.
#ifdef __aarch64__
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

#include <hwy/detect_targets.h>

#ifdef HWY_NEON_WITHOUT_AES
#define JSONPLUG_CHOOSE_NEON HWY_CHOOSE_NEON_WITHOUT_AES
#else
#define HWY_NEON_WITHOUT_AES 0
#define JSONPLUG_CHOOSE_NEON HWY_CHOOSE_NEON
#endif
