find_package(Boost CONFIG QUIET COMPONENTS json)
find_package(nlohmann_json CONFIG QUIET)
if(NOT TARGET Boost::json OR NOT TARGET from_nlohmann)
    message(${JSONPLUG_LEFT_OUT}
        "jsonplug: leaving out the tests of Value, which need Boost.JSON and nlohmann/json")
    return()
endif()

jsonplug_add_test(value
    SOURCES bridges_test.cpp json_rpc_test.cpp patch_test.cpp schema_test.cpp value_test.cpp
    LIBRARIES jsonplug_test_everywhere Boost::json nlohmann_json::nlohmann_json)
set_source_files_properties(bridges_test.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_FROM_NLOHMANN="$<TARGET_FILE:from_nlohmann>")
set_source_files_properties(json_rpc_test.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_JSON_RPC="$<TARGET_FILE:json_rpc>")
set_source_files_properties(schema_test.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_PYTHON="${JSONPLUG_PYTHON}")
add_dependencies(test_value from_nlohmann json_rpc)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_FLAGS MATCHES "_GLIBCXX_DEBUG")
    set(name "value: a Value or a Config of the debug mode does not link with the usual core")
    add_test(NAME "${name}" COMMAND_EXPAND_LISTS COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20
        -D_GLIBCXX_DEBUG "-I$<JOIN:$<TARGET_PROPERTY:test_value,INCLUDE_DIRECTORIES>,;-I>"
        "${CMAKE_CURRENT_SOURCE_DIR}/debug_mode.cpp" "$<TARGET_LINKER_FILE:jsonplug_core>")
    set_tests_properties("${name}" PROPERTIES LABELS value
        PASS_REGULAR_EXPRESSION "read_config.abi:needs_core.*~Value.abi:needs_core")
endif()
