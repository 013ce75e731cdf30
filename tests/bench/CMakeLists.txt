if(NOT JSONPLUG_BUILD_BENCH OR NOT JSONPLUG_BUILD_TOOLS)
    return()
endif()

# Out of the plugin folder, so that only a config that names it finds it.
set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}")
jsonplug_add_plugin(wrong SOURCES wrong_plugin.cpp)

jsonplug_add_test(bench SOURCES bench_tool_test.cpp jsonplug_tool_test.cpp library_test.cpp
                                sequences_test.cpp short_cuts_test.cpp
                  LIBRARIES jsonplug::bench jsonplug::sdk jsonplug_bench_measurement)
target_compile_definitions(test_bench PRIVATE
    JSONPLUG_TOOL="$<TARGET_FILE:jsonplug_cli>"
    JSONPLUG_BENCH_TOOL="$<TARGET_FILE:jsonplug_bench_cli>"
    JSONPLUG_WRONG_PLUGIN="$<TARGET_FILE:jsonplug_wrong>")
add_dependencies(test_bench jsonplug_cli jsonplug_bench_cli jsonplug_wrong)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(nlohmann_json CONFIG QUIET)
if(nlohmann_json_FOUND AND NOT CMAKE_PREFIX_PATH)
    add_test(NAME "bench: both programs of the compile-time measure compile"
             COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/bench/compile_time.py"
                     --structs 2 --optimise 0)
    set_tests_properties("bench: both programs of the compile-time measure compile" PROPERTIES
        LABELS bench ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endif()
