jsonplug_add_test(streams SOURCES layout_test.cpp reading_test.cpp system_test.cpp
                  LIBRARIES jsonplug_test_everywhere)
target_compile_definitions(test_streams PRIVATE AT_EXIT_PROGRAM="$<TARGET_FILE:at_exit>")
add_dependencies(test_streams at_exit)
if("cbor" IN_LIST JSONPLUG_BUILT_FORMATS)
    set_source_files_properties(layout_test.cpp PROPERTIES COMPILE_DEFINITIONS HAS_CBOR)
endif()

add_executable(at_exit at_exit.cpp)
target_link_libraries(at_exit PRIVATE jsonplug::core Threads::Threads)
