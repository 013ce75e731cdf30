# The examples of these pages are compiled and run. The other pages' are with their parts' tests.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(nlohmann_json CONFIG QUIET)
if(nlohmann_json_FOUND)
    set(pages_with_nlohmann docs/nlohmann.md)
endif()

foreach(page README.md docs/configuration.md docs/document.md docs/errors.md docs/formats.md docs/streams.md docs/types.md
             docs/classes.md docs/converters.md docs/rules.md docs/unions.md docs/validation.md
             docs/generate.md docs/schema.md docs/value.md ${pages_with_nlohmann})
    cmake_path(GET page STEM name)
    string(TOLOWER "page_${name}" program)
    add_custom_command(OUTPUT ${program}.cpp
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.py"
                "${PROJECT_SOURCE_DIR}/${page}" ${program}.cpp
        DEPENDS extract_examples.py "${PROJECT_SOURCE_DIR}/${page}")
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE jsonplug::core)
    add_dependencies(${program} jsonplug_plugins)
    add_test(NAME "docs: the examples of ${page} run" COMMAND ${program})
    set_tests_properties("docs: the examples of ${page} run" PROPERTIES LABELS docs)
endforeach()

if(nlohmann_json_FOUND)
    target_link_libraries(page_nlohmann PRIVATE nlohmann_json::nlohmann_json)
endif()

set_property(TEST "docs: the examples of README.md run" PROPERTY
    PASS_REGULAR_EXPRESSION "^{\"id\":1,\"title\":\"Emma\",\"price\":7.5(E0)?}\n$")
