jsonplug_add_test(mapping
    SOURCES classes_test.cpp default_rules_test.cpp flatten_test.cpp foreign_types_test.cpp
        merge_rules_test.cpp modules_test.cpp omission_test.cpp round_trip_test.cpp rules_test.cpp secrets_test.cpp
        standard_types_test.cpp unions_test.cpp without_rules.cpp
    LIBRARIES jsonplug_test_everywhere ${CMAKE_DL_LIBS})

# Two modules that each have a struct called Settings, with another member.
foreach(member port volume)
    add_library(module_${member} MODULE module.cpp)
    target_link_libraries(module_${member} PRIVATE jsonplug::core)
    string(LENGTH ${member} initial)
    target_compile_definitions(module_${member} PRIVATE MEMBER=${member} INITIAL=${initial})
    set_target_properties(module_${member} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_dependencies(test_mapping module_${member})
endforeach()
set_source_files_properties(modules_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "PORT_MODULE=\"$<TARGET_FILE:module_port>\";VOLUME_MODULE=\"$<TARGET_FILE:module_volume>\"")
target_sources(test_mapping PRIVATE ../core/with_formats.cpp)
# It must not see the rules of the other files.
set_source_files_properties(without_rules.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# An application without exceptions, RTTI or unwind tables, against the usual core.
add_executable(without_exceptions without_exceptions.cpp)
target_link_libraries(without_exceptions PRIVATE jsonplug::core)
target_compile_options(without_exceptions PRIVATE -fno-exceptions -fno-rtti -fno-unwind-tables
    -fno-asynchronous-unwind-tables)
# UBSan checks the type of each object that core calls, also of a shared_ptr's count from here.
if(JSONPLUG_SANITIZE MATCHES undefined)
    target_compile_options(without_exceptions PRIVATE -frtti)
endif()
add_dependencies(without_exceptions jsonplug_plugins)
add_test(NAME "mapping: a program without exceptions gets each refusal as a result"
    COMMAND without_exceptions)
set_tests_properties("mapping: a program without exceptions gets each refusal as a result"
    PROPERTIES LABELS mapping)
