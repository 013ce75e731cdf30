// Like every file of this folder, it is included once for each target by reading.cpp or
// writing.cpp. This one switches the target's instructions on, until HWY_AFTER_NAMESPACE.

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
// Every processor with BMI2 has LZCNT. Highway leaves it off, and its stand-in is slow on AMD.
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",lzcnt")
#else
HWY_BEFORE_NAMESPACE();
#endif
