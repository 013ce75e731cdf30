# Holds the manual against the product. The examples of docs/search.md and the commands of
# docs/plugins.md are run with the tests of those parts.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(nlohmann_json CONFIG QUIET)

function(add_docs_test name)
    add_test(NAME "docs: ${name}" COMMAND ${ARGN})
    set_tests_properties("docs: ${name}" PROPERTIES LABELS docs TIMEOUT 600 ENVIRONMENT_MODIFICATION
        "JSONPLUG_BACKEND=unset:;JSONPLUG_CONFIG=unset:;PYTHONDONTWRITEBYTECODE=set:1")
endfunction()

# add_page(PAGE [LIBRARY...]): one program with the C++ blocks of a page.
function(add_page page)
    cmake_path(GET page STEM name)
    string(TOLOWER "page_${name}" program)
    add_custom_command(OUTPUT ${program}.cpp
        COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.py"
                "${PROJECT_SOURCE_DIR}/${page}" ${program}.cpp
        DEPENDS extract_examples.py pages.py "${PROJECT_SOURCE_DIR}/${page}")
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE jsonplug::core ${ARGN})
    add_dependencies(${program} jsonplug_plugins)
    target_link_options(${program} PRIVATE ${quick_linker})
    if(program STREQUAL page_readme)
        target_precompile_headers(${program} PRIVATE prelude.hpp)
    else()
        target_precompile_headers(${program} REUSE_FROM page_readme)
    endif()
    add_docs_test("the examples of ${page} run" ${program})
endfunction()

add_page(README.md)
add_page(CONTRIBUTING.md)
foreach(name classes configuration contract enums errors formats reading rules schema settings
             streams types unions value)
    add_page(docs/${name}.md)
endforeach()
add_page(docs/plugins.md jsonplug::conformance)
if(nlohmann_json_FOUND)
    add_page(docs/nlohmann.md nlohmann_json::nlohmann_json)
endif()
if(TARGET jsonplug::bench)
    add_page(docs/benchmarks.md jsonplug::bench)
endif()
if(TARGET jsonplug::search)
    add_page(docs/search-servers.md jsonplug::search)
endif()

# These pages show what a whole build prints. The build tree serves as their installation, which an
# instrumented or a cross-compiled one cannot.
set(missing native simdjson rapidjson)
list(REMOVE_ITEM missing "" ${JSONPLUG_BUILT_PLUGINS})
if(NOT missing AND TARGET jsonplug_cli AND TARGET jsonplug_bench_cli AND JSONPLUG_INSTALL
   AND NOT JSONPLUG_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    string(JOIN ":" prefix_path "${PROJECT_BINARY_DIR}" ${CMAKE_PREFIX_PATH})
    foreach(page tutorial tools generate)
        set(name "the commands of docs/${page}.md print what it shows")
        add_docs_test("${name}" Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/run_commands.py"
                      "${PROJECT_SOURCE_DIR}/docs/${page}.md")
        set_property(TEST "docs: ${name}" APPEND PROPERTY ENVIRONMENT_MODIFICATION
            "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin" "CXX=set:${CMAKE_CXX_COMPILER}"
            "CMAKE_PREFIX_PATH=set:${prefix_path}" "CMAKE_GENERATOR=set:${CMAKE_GENERATOR}")
    endforeach()
endif()

add_docs_test("every link leads to a file and a heading" Python3::Interpreter
              "${CMAKE_CURRENT_SOURCE_DIR}/check_links.py" "${PROJECT_SOURCE_DIR}")
add_docs_test("the reference has every public name and option" Python3::Interpreter
              "${CMAKE_CURRENT_SOURCE_DIR}/check_reference.py" "${PROJECT_SOURCE_DIR}")
