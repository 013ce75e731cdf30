# The comparison with core's reference, which the tests and the fuzzer share.
include_guard(GLOBAL)

add_library(jsonplug_native_differential STATIC "${CMAKE_CURRENT_LIST_DIR}/differential.cpp")
target_include_directories(jsonplug_native_differential PUBLIC "${CMAKE_CURRENT_LIST_DIR}/..")
target_link_libraries(jsonplug_native_differential PUBLIC jsonplug::core)
target_compile_definitions(jsonplug_native_differential PRIVATE
    JSONPLUG_NATIVE_FILE="$<TARGET_FILE:jsonplug_native>"
    JSONPLUG_HAS_SIMDJSON=$<TARGET_EXISTS:jsonplug_simdjson>)
add_dependencies(jsonplug_native_differential jsonplug_native)
if(TARGET jsonplug_simdjson)
    add_dependencies(jsonplug_native_differential jsonplug_simdjson)
endif()
