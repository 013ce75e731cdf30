set(needed bson cbor msgpack)
list(REMOVE_ITEM needed ${JSONPLUG_BUILT_FORMATS})
if(needed OR NOT JSONPLUG_BUILT_PLUGINS OR NOT TARGET jsonplug_cli OR NOT TARGET content_type)
    message(NOTICE "jsonplug: leaving out the tests of the formats, which need all three and the tools")
    return()
endif()

# Kept apart from the real plugins, which other tests find by looking into their folder.
set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/plugins")
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/simple_format" simple_format)
set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/broken")
jsonplug_add_format(broken_format SOURCES broken_format.cpp LIBRARIES jsonplug::simple_static)

foreach(name IN LISTS JSONPLUG_BUILT_FORMATS)
    jsonplug_add_plugin_test(${name})
    set_tests_properties(${name}_conformance PROPERTIES LABELS formats)
endforeach()

function(has_peers result python)
    execute_process(COMMAND "${python}" -c "import bson, cbor2, msgpack" RESULT_VARIABLE failed
                    ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(peer_python python3 VALIDATOR has_peers NO_CACHE)
set(peer_command "")
if(peer_python)
    set(peer_command "'${peer_python}' '${CMAKE_CURRENT_SOURCE_DIR}/peers.py'")
    foreach(job documents cbor_vectors msgpack_vectors terminal)
        add_test(NAME "formats: peers.py ${job}" COMMAND "${peer_python}"
                 "${CMAKE_CURRENT_SOURCE_DIR}/peers.py" ${job}
                 "${emulator} '$<TARGET_FILE:jsonplug_cli>'")
        set_tests_properties("formats: peers.py ${job}" PROPERTIES
            LABELS formats SKIP_REGULAR_EXPRESSION "SKIPPED:")
    endforeach()
else()
    message(${JSONPLUG_LEFT_OUT}
            "jsonplug: leaving out the formats' vectors: no Python has bson, cbor2 and msgpack")
endif()

# An emulator or a sanitizer needs its address space. The latter's malloc cannot be counted.
set(memory_cap "")
if(NOT JSONPLUG_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    set(memory_cap "ulimit -v 131072 && ")
endif()

jsonplug_add_test(formats SOURCES loading_test.cpp values_test.cpp
                  LIBRARIES jsonplug_test_everywhere jsonplug::sdk)
jsonplug_link_plugin(test_formats simple)
add_dependencies(test_formats content_type jsonplug_cli jsonplug_sdk_cli jsonplug_broken_format)
list(GET JSONPLUG_BUILT_PLUGINS 0 backend)
target_compile_definitions(test_formats PRIVATE
    TOOL_FILE="$<TARGET_FILE:jsonplug_cli>" SDK_TOOL_FILE="$<TARGET_FILE:jsonplug_sdk_cli>"
    EXAMPLE_FILE="$<TARGET_FILE:content_type>" JSON_PLUGIN_FILE="$<TARGET_FILE:jsonplug_${backend}>"
    SIMPLE_FORMAT_FILE="$<TARGET_FILE:jsonplug_simple>"
    BROKEN_FORMAT_FILE="$<TARGET_FILE:jsonplug_broken_format>"
    "PEER_COMMAND=\"${peer_command}\"" "MEMORY_CAP=\"${memory_cap}\"")

if(TARGET jsonplug_bench_measurement AND NOT JSONPLUG_SANITIZE)
    target_compile_definitions(test_formats PRIVATE COUNTS_ALLOCATIONS)
    target_link_libraries(test_formats PRIVATE jsonplug_bench_measurement)
endif()

include("${PROJECT_SOURCE_DIR}/cmake/format_libraries.cmake")
if(TARGET PkgConfig::libcbor AND TARGET msgpack_cxx)
    target_sources(test_formats PRIVATE libraries_test.cpp)
    target_link_libraries(test_formats PRIVATE PkgConfig::libcbor msgpack_cxx)
else()
    message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out the tests against libcbor and msgpack-cxx")
endif()
