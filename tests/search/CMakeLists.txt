if(NOT JSONPLUG_BUILD_SEARCH)
    return()
endif()

# These tests never skip: without Connector/C this one fails, and without searchd all the others.
if(NOT TARGET jsonplug::search)
    add_test(NAME "search: the client is built (install libmariadb-dev, or set JSONPLUG_BUILD_SEARCH=OFF)"
             COMMAND "${CMAKE_COMMAND}" -E false)
    get_directory_property(failing TESTS)
    set_tests_properties("${failing}" PROPERTIES LABELS search)
    return()
endif()

jsonplug_add_test(search
    SOURCES async_test.cpp connection_test.cpp library.cpp query_test.cpp text_test.cpp write_test.cpp
    LIBRARIES jsonplug::search)
add_dependencies(test_search jsonplug_plugins)

jsonplug_add_test(search_exactness LABEL search
    SOURCES differential_test.cpp distributed_test.cpp evaluation_test.cpp exactness_test.cpp
            library.cpp manticore_test.cpp random_documents.cpp random_writes_test.cpp
            rules_test.cpp words_test.cpp
    LIBRARIES jsonplug::search)
jsonplug_add_test(search_tls LABEL search SOURCES tls_test.cpp LIBRARIES jsonplug::search)

# The C++ blocks of the manual, joined into one program.
set(manual "${PROJECT_SOURCE_DIR}/docs/search.md")
add_custom_command(OUTPUT manual.cpp
    COMMAND "${CMAKE_COMMAND}" "-DMANUAL=${manual}" -DOUTPUT=manual.cpp
            -P "${CMAKE_CURRENT_SOURCE_DIR}/extract_manual.cmake"
    DEPENDS "${manual}" extract_manual.cmake)
add_executable(search_manual "${CMAKE_CURRENT_BINARY_DIR}/manual.cpp")
target_link_libraries(search_manual PRIVATE jsonplug::search Threads::Threads)
target_compile_options(search_manual PRIVATE -UNDEBUG)
add_test(NAME "search: the manual's examples do what they assert" COMMAND search_manual)

add_test(NAME "search: the book example finds a book" COMMAND book_search desert)
set_tests_properties("search: the book example finds a book" PROPERTIES
    PASS_REGULAR_EXPRESSION "Matches: 2.*Dune \\(1965\\).*\\[desert\\].*science_fiction: 1")

set(programs "search: the manual's examples do what they assert" "search: the book example finds a book")
if(TARGET jsonplug_bench_cli)
    add_test(NAME "search: all ways in the benchmark agree" COMMAND jsonplug_bench_cli search --quick)
    list(APPEND programs "search: all ways in the benchmark agree")
endif()

set_tests_properties(${programs} PROPERTIES LABELS search TIMEOUT 600
    ENVIRONMENT_MODIFICATION "JSONPLUG_BACKEND=unset:;JSONPLUG_CONFIG=unset:")
