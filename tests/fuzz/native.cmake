# The differential fuzzer of the native plugin, and of simdjson's direct reading. Seed it with
# tests/native/samples. All code must be built with -fsanitize=fuzzer-no-link.
if(TARGET jsonplug_native)
    include("${CMAKE_CURRENT_LIST_DIR}/../native/differential.cmake")
    add_executable(native_fuzzer "${CMAKE_CURRENT_LIST_DIR}/native_fuzzer.cpp")
    target_link_libraries(native_fuzzer PRIVATE jsonplug_native_differential)
    target_link_options(native_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
