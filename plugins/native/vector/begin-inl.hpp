// Like every file of this folder, it is included once for each target by reading.cpp or
// writing.cpp. This one switches the target's instructions on, until HWY_AFTER_NAMESPACE.

#if HWY_TARGET == HWY_AVX2
// Highway checks for LZCNT with AVX2, but does not use it. Its stand-in is slow on AMD processors.
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",lzcnt")
#else
HWY_BEFORE_NAMESPACE();
#endif
