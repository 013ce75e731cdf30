if(NOT TARGET jsonplug_cli OR NOT TARGET jsonplug_cbor OR NOT TARGET jsonplug_msgpack)
    return()
endif()

jsonplug_add_test(platform SOURCES system_test.cpp ${JSONPLUG_PLATFORM}_test.cpp
                  LIBRARIES jsonplug::core jsonplug::sdk ${CMAKE_DL_LIBS})
jsonplug_link_plugin(test_platform msgpack)
# The sanitizers must be told of each change of stack.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET jsonplug_rapidjson AND NOT JSONPLUG_SANITIZE)
    target_sources(test_platform PRIVATE fibers_test.cpp)
endif()

set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/plugins")
jsonplug_add_plugin(probe SOURCES probe_plugin.cpp LIBRARIES probe_helper)
add_library(probe_helper SHARED probe_helper.c)
set_target_properties(probe_helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JSONPLUG_PLUGIN_DIR}")

add_dependencies(test_platform jsonplug_cli jsonplug_sdk_cli jsonplug_probe)
target_compile_definitions(test_platform PRIVATE
    TOOL_FILE="$<TARGET_FILE:jsonplug_cli>" SDK_TOOL_FILE="$<TARGET_FILE:jsonplug_sdk_cli>"
    PROBE_FILE="$<TARGET_FILE:jsonplug_probe>" HELPER_FILE="$<TARGET_FILE:probe_helper>")

if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

# On the build machine's own system, tests/sdk and tests/packaging do the rest.
foreach(name IN LISTS JSONPLUG_BUILT_PLUGINS JSONPLUG_BUILT_FORMATS)
    add_test(NAME "platform: ${name} conforms"
             COMMAND jsonplug::sdk_cli check --generated 10 "$<TARGET_FILE:jsonplug_${name}>")
endforeach()
add_test(NAME "platform: a plugin of jsonplug-sdk new builds and loads in a moved installation"
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/new_plugin.sh" "${PROJECT_BINARY_DIR}"
                 "${CMAKE_TOOLCHAIN_FILE}" "${CMAKE_EXECUTABLE_SUFFIX}"
                 ${CMAKE_CROSSCOMPILING_EMULATOR})

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    add_test(NAME "platform: native selects NEON" COMMAND jsonplug_cli list)
    set_tests_properties("platform: native selects NEON" PROPERTIES
        PASS_REGULAR_EXPRESSION "native[^\n]*\\(neon\\)")
    # Every processor that qemu can be has these.
    add_test(NAME "platform: native has no instruction of the cryptographic extension"
             COMMAND "${CMAKE_OBJDUMP}" -d "$<TARGET_FILE:jsonplug_native>")
    set_tests_properties("platform: native has no instruction of the cryptographic extension"
        PROPERTIES PASS_REGULAR_EXPRESSION "\ttbl\t"
                   FAIL_REGULAR_EXPRESSION "\t(aes|sha1|sha256|sha512|pmull|eor3)[a-z0-9]*\t")
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS platform TIMEOUT 600)
