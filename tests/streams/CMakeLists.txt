jsonplug_add_test(streams
                  SOURCES layout_test.cpp permissions_test.cpp reading_test.cpp
                          record_writer_test.cpp senders_test.cpp sequences_test.cpp
                          system_test.cpp
                  LIBRARIES jsonplug_test_everywhere)
target_compile_definitions(test_streams PRIVATE AT_EXIT_PROGRAM="$<TARGET_FILE:at_exit>"
    CHANGE_FOLDER_PROGRAM="$<TARGET_FILE:change_folder>" CORE_FILE="$<TARGET_FILE:jsonplug_core>")
add_dependencies(test_streams at_exit change_folder)
if("cbor" IN_LIST JSONPLUG_BUILT_FORMATS)
    set_source_files_properties(layout_test.cpp PROPERTIES COMPILE_DEFINITIONS HAS_CBOR)
endif()

add_executable(at_exit at_exit.cpp)
target_link_libraries(at_exit PRIVATE jsonplug::core Threads::Threads)

add_executable(change_folder change_folder.cpp)
target_link_libraries(change_folder PRIVATE jsonplug::core)
