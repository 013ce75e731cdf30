if(NOT TARGET jsonplug_yaml OR NOT TARGET jsonplug_toml OR NOT TARGET jsonplug_cli
   OR NOT TARGET shop_service)
    return()
endif()

jsonplug_add_test(text SOURCES commented_files.cpp durations_test.cpp settings_test.cpp
                  toml_test.cpp update_property_test.cpp update_test.cpp yaml_test.cpp)
add_dependencies(test_text jsonplug_plugins shop_service)
target_compile_definitions(test_text PRIVATE SERVICE_FILE="$<TARGET_FILE:shop_service>")

# The project that `jsonplug-sdk new --format` writes.
set(JSONPLUG_PLUGIN_DIR "${CMAKE_CURRENT_BINARY_DIR}/plugins")
set(NAME starter)
configure_file("${PROJECT_SOURCE_DIR}/sdk/templates/format/plugin.cpp.in" starter.cpp @ONLY)
jsonplug_add_format(starter SOURCES "${CMAKE_CURRENT_BINARY_DIR}/starter.cpp")
add_test(NAME starter_conformance COMMAND jsonplug::sdk_cli check --generated 100
         --option indent=1 "$<TARGET_FILE:jsonplug_starter>")
set_tests_properties(starter_conformance PROPERTIES LABELS text)

function(has_text_peers result python)
    execute_process(COMMAND "${python}" -c "import tomllib, yaml" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(peer_python python3 VALIDATOR has_text_peers NO_CACHE)
if(NOT peer_python)
    message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out the text formats' peers: no Python has yaml")
    return()
endif()
foreach(job written yaml_suite toml_suite tool)
    add_test(NAME "text: peers.py ${job}" COMMAND "${peer_python}"
             "${CMAKE_CURRENT_SOURCE_DIR}/peers.py" ${job}
             "${emulator} '$<TARGET_FILE:jsonplug_cli>'")
    set_tests_properties("text: peers.py ${job}" PROPERTIES
        LABELS text SKIP_REGULAR_EXPRESSION "SKIPPED:")
endforeach()
