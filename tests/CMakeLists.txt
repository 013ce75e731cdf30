find_package(Catch2 REQUIRED CONFIG)
include(Catch)

# The code under test is optimised in its own libraries. Optimising the tests only slows the build.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

# What a shell command puts before a program of a cross build.
list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE ".+" "'\\0'" OUTPUT_VARIABLE emulator)
list(JOIN emulator " " emulator)

add_subdirectory(support)

# The tests are large programs, which mold links several times as fast.
find_program(JSONPLUG_MOLD ld.mold)
if(JSONPLUG_MOLD AND NOT CMAKE_CROSSCOMPILING AND NOT JSONPLUG_SANITIZE)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold JSONPLUG_MOLD_WORKS)
endif()
set(quick_linker $<$<BOOL:${JSONPLUG_MOLD_WORKS}>:-fuse-ld=mold>)

# jsonplug_use_test_prelude(TARGET)
# Starts each source of a program, or of a static library for one, with Catch2 and jsonplug.hpp,
# precompiled. A source that must come before those needs SKIP_PRECOMPILE_HEADERS.
function(jsonplug_use_test_prelude target)
    target_link_libraries(${target} PRIVATE jsonplug_test_main)
    target_precompile_headers(${target} REUSE_FROM jsonplug_test_main)
    # One precompiled header cannot serve both -fPIC and -fPIE.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_link_options(${target} PRIVATE ${quick_linker})
endfunction()

# Sets JSONPLUG_CLANG to a clang that can compile the headers. It is not cached, since
# `./dev.sh test` may install one after `./dev.sh run` has configured.
function(compiles_jsonplug result compiler)
    execute_process(COMMAND "${compiler}" -std=c++20 -x c++ -E "-I${PROJECT_SOURCE_DIR}/core/codec"
                            "${PROJECT_SOURCE_DIR}/core/include/jsonplug/platform/compiler.hpp"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(JSONPLUG_CLANG NAMES clang++-19 clang++ VALIDATOR compiles_jsonplug NO_CACHE)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_PREFIX_PATH)
    string(REGEX REPLACE ".*-NOTFOUND$" OFF JSONPLUG_OTHER_COMPILER "${JSONPLUG_CLANG}")
endif()

# jsonplug_add_test(NAME SOURCES ... [LIBRARIES ...] [LABEL label])
# Makes the Catch2 program test_NAME, whose cases carry the CTest label NAME unless told otherwise.
function(jsonplug_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES")
    if(NOT arg_LABEL)
        set(arg_LABEL ${name})
    endif()
    add_executable(test_${name} ${arg_SOURCES})
    jsonplug_use_test_prelude(test_${name})
    target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES})
    catch_discover_tests(test_${name} TEST_PREFIX "${name}: "
        PROPERTIES LABELS ${arg_LABEL} TIMEOUT 600 SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

# Each folder with a CMakeLists.txt holds the tests of one part.
file(GLOB parts CONFIGURE_DEPENDS "*/CMakeLists.txt")
set(JSONPLUG_TEST_PARTS all CACHE STRING "The folders of tests to build: a list of names, or all")
if(NOT JSONPLUG_TEST_PARTS STREQUAL "all")
    list(TRANSFORM JSONPLUG_TEST_PARTS APPEND /CMakeLists.txt OUTPUT_VARIABLE parts)
endif()
list(FILTER parts EXCLUDE REGEX "/support/CMakeLists.txt$")
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory("${folder}")
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        # The files of the laws share little, and together would take gigabytes.
        if(target MATCHES "^test_" AND NOT target MATCHES "_(generate|laws)$")
            jsonplug_compile_by_folder(${target})
        endif()
    endforeach()
    if(NOT targets)
        message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out ${folder}: a part that it needs is missing")
    endif()
endforeach()
