if(NOT JSONPLUG_BUILD_TOOLS)
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_custom_target(test_generate)
add_dependencies(test_generate jsonplug_cli)

set(includes "$<TARGET_PROPERTY:jsonplug_core,INTERFACE_INCLUDE_DIRECTORIES>")
set(flags "-I$<JOIN:${includes},|-I>")
if(JSONPLUG_SANITIZE)
    string(APPEND flags "|-fsanitize=${JSONPLUG_SANITIZE}")
endif()

foreach(script IN ITEMS headers schemas round_trips schema_law)
    set(python Python3::Interpreter)
    if(script STREQUAL "schema_law")
        if(NOT JSONPLUG_PYTHON)
            message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out ${script}: no Python has jsonschema")
            continue()
        endif()
        set(python "${JSONPLUG_PYTHON}")
    endif()
    add_test(NAME "generate: ${script}"
             COMMAND ${python} -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py")
    set(environment
        "TOOL=$<TARGET_FILE:jsonplug_cli>" "CORE=$<TARGET_FILE:jsonplug_core>" "FLAGS=${flags}"
        "CXX=${CMAKE_CXX_COMPILER}")
    # The written cases have each kind of declaration, which must suit clang too.
    if(script STREQUAL "round_trips" AND JSONPLUG_OTHER_COMPILER)
        list(APPEND environment "OTHER_CXX=${JSONPLUG_OTHER_COMPILER}")
    endif()
    set_tests_properties("generate: ${script}" PROPERTIES
        LABELS generate TIMEOUT 900 COST 50 ENVIRONMENT "${environment}")
endforeach()
