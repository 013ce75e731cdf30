jsonplug_add_test(streams
                  SOURCES layout_test.cpp permissions_test.cpp reading_test.cpp
                          record_writer_test.cpp senders_test.cpp sequences_test.cpp
                          system_test.cpp borrow_test.cpp parts_test.cpp strict_schema_test.cpp
                  LIBRARIES jsonplug_test_everywhere)
target_compile_definitions(test_streams PRIVATE AT_EXIT_PROGRAM="$<TARGET_FILE:at_exit>"
    CHANGE_FOLDER_PROGRAM="$<TARGET_FILE:change_folder>" CORE_FILE="$<TARGET_FILE:jsonplug_core>")
add_dependencies(test_streams at_exit change_folder)
if("cbor" IN_LIST JSONPLUG_BUILT_FORMATS)
    set_source_files_properties(layout_test.cpp PROPERTIES COMPILE_DEFINITIONS HAS_CBOR)
endif()

if(TARGET tool_call AND JSONPLUG_PYTHON AND "msgpack" IN_LIST JSONPLUG_BUILT_FORMATS)
    target_sources(test_streams PRIVATE examples_test.cpp)
    set_source_files_properties(examples_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "SAVE_GAME=\"$<TARGET_FILE:save_game>\";\
TOOL_CALL=\"$<TARGET_FILE:tool_call>\";TELEMETRY_LOG=\"$<TARGET_FILE:telemetry_log>\";\
JSONPLUG_PYTHON=\"${JSONPLUG_PYTHON}\"")
    add_dependencies(test_streams save_game telemetry_log tool_call)
endif()
if(TARGET jsonplug_bench_measurement AND NOT JSONPLUG_SANITIZE)
    set_source_files_properties(borrow_test.cpp PROPERTIES COMPILE_DEFINITIONS COUNTS_ALLOCATIONS)
    target_link_libraries(test_streams PRIVATE jsonplug_bench_measurement)
endif()

add_executable(at_exit at_exit.cpp)
target_link_libraries(at_exit PRIVATE jsonplug::core Threads::Threads)

add_executable(change_folder change_folder.cpp)
target_link_libraries(change_folder PRIVATE jsonplug::core)
