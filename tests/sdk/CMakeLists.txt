if(NOT JSONPLUG_BUILD_TOOLS)
    return()
endif()

# Kept apart from the real plugins, which other tests find by looking into their folder.
set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/plugins")
file(MAKE_DIRECTORY "${JSONPLUG_PLUGIN_DIR}")
set(standin_dir "${PROJECT_SOURCE_DIR}/sdk/templates/common")

jsonplug_add_test(sdk
    SOURCES boundary_test.cpp cli_test.cpp conformance_test.cpp helpers_test.cpp
    LIBRARIES jsonplug::conformance jsonplug::core jsonplug::sdk)
add_dependencies(test_sdk jsonplug_sdk_cli)
target_compile_definitions(test_sdk PRIVATE
    TEST_PLUGIN_DIR="${JSONPLUG_PLUGIN_DIR}" SDK_TOOL="$<TARGET_FILE:jsonplug_sdk_cli>")

function(add_broken_plugin name class)
    jsonplug_add_plugin(${name} SOURCES broken_plugin.cpp)
    target_include_directories(jsonplug_${name} PRIVATE "${standin_dir}")
    target_compile_definitions(jsonplug_${name} PRIVATE BROKEN_NAME="${name}" BROKEN_CLASS=${class})
    add_dependencies(test_sdk jsonplug_${name})
endfunction()
add_broken_plugin(broken_parser Parser)
add_broken_plugin(broken_writer WithWriter)
add_broken_plugin(broken_direct WithDirect)
# The linter need see their one source only once.
set_target_properties(jsonplug_broken_writer jsonplug_broken_direct PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)

# The same source with another compiler and standard library than the host's.
set(libcxx -stdlib=libc++)
# dev.sh unpacks it there.
set(unpacked "${PROJECT_SOURCE_DIR}/build/unpacked/usr/lib/llvm-19")
if(EXISTS "${unpacked}/include/c++/v1")
    list(APPEND libcxx -stdlib++-isystem "${unpacked}/include/c++/v1" "-L${unpacked}/lib"
                       "-Wl,-rpath,${unpacked}/lib")
endif()
if(JSONPLUG_CLANG)
    execute_process(COMMAND "${JSONPLUG_CLANG}" ${libcxx} -x c++ -E -include version /dev/null
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    string(COMPARE EQUAL "${status}" 0 has_libcxx)
endif()
if(has_libcxx)
    foreach(class IN ITEMS Parser WithWriter)
        string(TOLOWER libcxx_${class} name)
        set(file "${JSONPLUG_PLUGIN_DIR}/libjsonplug_${name}.so")
        add_custom_command(OUTPUT "${file}" DEPFILE "${file}.d" DEPENDS broken_plugin.cpp VERBATIM
            COMMAND "${JSONPLUG_CLANG}" -std=c++20 ${libcxx} -shared -fPIC -fvisibility=hidden
                    -MD -MF "${file}.d" "-DBROKEN_NAME=\"${name}\"" -DBROKEN_CLASS=${class}
                    "-I${PROJECT_SOURCE_DIR}/core/abi" "-I${PROJECT_SOURCE_DIR}/core/codec"
                    "-I${PROJECT_SOURCE_DIR}/sdk/include"
                    "-I${standin_dir}" "${CMAKE_CURRENT_SOURCE_DIR}/broken_plugin.cpp" -o "${file}"
                    "-Wl,-z,defs,--version-script=${PROJECT_SOURCE_DIR}/sdk/cmake/plugin.map")
        add_custom_target(jsonplug_${name} DEPENDS "${file}")
        add_dependencies(test_sdk jsonplug_${name})
    endforeach()
    target_compile_definitions(test_sdk PRIVATE HAS_LIBCXX_PLUGINS)
else()
    message(${JSONPLUG_LEFT_OUT}
            "jsonplug: clang with libc++ was not found, so that test is left out")
endif()

foreach(name IN LISTS JSONPLUG_BUILT_PLUGINS)
    jsonplug_add_plugin_test(${name})
    set_tests_properties(${name}_conformance PROPERTIES LABELS sdk)
endforeach()

add_subdirectory("${PROJECT_SOURCE_DIR}/examples/nlohmann_plugin" nlohmann_plugin)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/yajl_plugin" yajl_plugin)
