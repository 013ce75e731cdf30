set(needed_plugins boost_json poco rapidjson simdjson)
list(REMOVE_ITEM needed_plugins ${JSONPLUG_BUILT_PLUGINS})

add_library(jsonplug_test_everywhere STATIC everywhere.cpp generated.cpp in_formats.cpp)
target_link_libraries(jsonplug_test_everywhere PUBLIC jsonplug::core jsonplug_test_main)
target_compile_definitions(jsonplug_test_everywhere PUBLIC
    JSONPLUG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(jsonplug_test_everywhere jsonplug_plugins)
jsonplug_use_test_prelude(jsonplug_test_everywhere)

function(has_jsonschema result python)
    execute_process(COMMAND "${python}" -c "import jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(JSONPLUG_PYTHON python3 VALIDATOR has_jsonschema DOC "A Python that has jsonschema")

jsonplug_add_test(core
    SOURCES contract_test.cpp corpus_test.cpp files_test.cpp property_test.cpp rules_test.cpp
            steps_test.cpp types_test.cpp variant_test.cpp with_formats.cpp
    LIBRARIES jsonplug_test_everywhere)
target_include_directories(test_core PRIVATE "${PROJECT_SOURCE_DIR}/bench")
set_source_files_properties(property_test.cpp PROPERTIES
    COMPILE_DEFINITIONS JSONPLUG_PYTHON="${JSONPLUG_PYTHON}")

# On Windows, tests/platform tests the loading.
if(NOT JSONPLUG_IS_POSIX)
    return()
endif()

if(needed_plugins OR NOT TARGET catalogue)
    message(${JSONPLUG_LEFT_OUT}
            "jsonplug: leaving out the tests of loading, which need: ${needed_plugins}")
    return()
endif()

set(fixture_dir "${CMAKE_CURRENT_BINARY_DIR}/fixtures")
find_package(Boost CONFIG REQUIRED COMPONENTS json)
# In this order, because a plugin that backend_test registers becomes the default backend.
jsonplug_add_test(loading SOURCES config_test.cpp backend_test.cpp
    LIBRARIES jsonplug_test_everywhere Boost::json)
list(JOIN JSONPLUG_BUILT_PLUGINS "," built_plugins)
set_source_files_properties(config_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "JSONPLUG_PLUGIN_DIR=\"${JSONPLUG_PLUGIN_DIR}\";JSONPLUG_FIXTURE_DIR=\"${fixture_dir}\";\
JSONPLUG_EXAMPLE=\"$<TARGET_FILE:catalogue>\";JSONPLUG_BUILT_PLUGINS=\"${built_plugins}\"")
add_dependencies(test_loading catalogue)

foreach(fixture dependency other_abi needs_library needs_symbol)
    add_library(fixture_${fixture} SHARED unloadable.c)
    target_link_libraries(fixture_${fixture} PRIVATE jsonplug::abi)
    target_compile_definitions(fixture_${fixture} PRIVATE FIXTURE_${fixture})
    # Without a search path, the library that one of them needs is missing at run time.
    set_target_properties(fixture_${fixture} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${fixture_dir}" SKIP_BUILD_RPATH ON)
    add_dependencies(test_loading fixture_${fixture})
endforeach()
target_link_libraries(fixture_needs_library PRIVATE fixture_dependency)
