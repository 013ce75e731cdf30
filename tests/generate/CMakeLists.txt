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

# Generated headers must suit the other family of compilers too.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_PREFIX_PATH)
    find_program(JSONPLUG_OTHER_COMPILER NAMES clang++-19 clang++)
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
        "CXX=${CMAKE_CXX_COMPILER}"
        "OTHER_CXX=$<$<BOOL:${JSONPLUG_OTHER_COMPILER}>:${JSONPLUG_OTHER_COMPILER}>")
    set_tests_properties("generate: ${script}" PROPERTIES
        LABELS generate TIMEOUT 900 ENVIRONMENT "${environment}")
endforeach()
