if(NOT TARGET jsonplug_native)
    return()
endif()

include(differential.cmake)
jsonplug_add_test(native
    SOURCES scanning_test.cpp mapping_test.cpp features_test.cpp short_cuts_test.cpp
    LIBRARIES jsonplug_native_differential Threads::Threads)
target_compile_definitions(test_native PRIVATE
    JSONPLUG_NATIVE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# A sanitizer has a malloc of its own, which cannot be counted.
if(TARGET jsonplug_bench_measurement AND NOT JSONPLUG_SANITIZE)
    target_sources(test_native PRIVATE allocation_test.cpp)
    target_link_libraries(test_native PRIVATE jsonplug_bench_measurement)
endif()
