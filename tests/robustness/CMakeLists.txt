jsonplug_add_test(threads SOURCES parallel_lines_test.cpp threads_test.cpp LIBRARIES jsonplug::core)
add_dependencies(test_threads jsonplug_plugins)

# ThreadSanitizer has an `operator new` that cannot be replaced.
if(NOT JSONPLUG_SANITIZE MATCHES "thread")
    jsonplug_add_test(robustness SOURCES faults_test.cpp heap.cpp limits_test.cpp
                memory_test.cpp starvation_test.cpp
        LIBRARIES jsonplug_test_everywhere)
    set(stack_factor 1)
    if(JSONPLUG_SANITIZE)
        set(stack_factor 16)
    endif()
    set_source_files_properties(limits_test.cpp PROPERTIES
        COMPILE_DEFINITIONS JSONPLUG_STACK_FACTOR=${stack_factor})
endif()

if(TARGET jsonplug_bench_measurement)
    jsonplug_add_test(allocations SOURCES allocations_test.cpp
        LIBRARIES jsonplug_test_everywhere jsonplug_bench_measurement)
endif()
