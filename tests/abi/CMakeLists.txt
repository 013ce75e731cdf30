configure_file(layout.c layout.cpp COPYONLY)
add_executable(abi_layout_c99 layout.c)
add_executable(abi_layout_cpp20 "${CMAKE_CURRENT_BINARY_DIR}/layout.cpp")
foreach(language IN ITEMS c99 cpp20)
    target_link_libraries(abi_layout_${language} PRIVATE jsonplug::abi)
    target_compile_options(abi_layout_${language} PRIVATE -pedantic-errors)
    set_target_properties(abi_layout_${language} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    add_test(NAME "abi: the layout is unchanged in ${language}" COMMAND abi_layout_${language})
    set_tests_properties("abi: the layout is unchanged in ${language}" PROPERTIES LABELS abi)
endforeach()

# The frozen plugin sees only the frozen headers, and nothing of today's SDK.
set(frozen "${CMAKE_CURRENT_BINARY_DIR}/v1")
add_library(jsonplug_frozen MODULE v1/plugin.c)
target_include_directories(jsonplug_frozen PRIVATE v1)
set_target_properties(jsonplug_frozen PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${frozen}/plugins")
foreach(revision IN ITEMS 1 2)
    add_library(jsonplug_direct_${revision} MODULE v1/direct_plugin.c)
    target_include_directories(jsonplug_direct_${revision} PRIVATE v1)
    target_compile_definitions(jsonplug_direct_${revision} PRIVATE REVISION=${revision})
    set_target_properties(jsonplug_direct_${revision} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${frozen}/plugins")
endforeach()
configure_file(v1/plugins.toml "${frozen}/plugins.toml" COPYONLY)

jsonplug_add_test(abi SOURCES frozen_test.cpp soname_test.cpp LIBRARIES jsonplug::core)
add_dependencies(test_abi jsonplug_frozen jsonplug_direct_1 jsonplug_direct_2)
target_compile_definitions(test_abi PRIVATE FROZEN_CONFIG="${frozen}/plugins.toml"
    CORE_SONAME="$<TARGET_SONAME_FILE_NAME:jsonplug_core>")
if(TARGET jsonplug::bench)
    target_sources(test_abi PRIVATE frozen_report_test.cpp)
    target_link_libraries(test_abi PRIVATE jsonplug::bench)
    set_source_files_properties(frozen_report_test.cpp PROPERTIES
        COMPILE_DEFINITIONS FROZEN_REPORT="${CMAKE_CURRENT_SOURCE_DIR}/v1/report.json")
endif()

# The frozen C++ sources are built against today's headers.
jsonplug_add_plugin(words SOURCES v1/sdk_plugin.cpp)
set_target_properties(jsonplug_words PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${frozen}")
add_executable(frozen_application v1/application.cpp)
target_link_libraries(frozen_application PRIVATE jsonplug::core)
add_dependencies(frozen_application jsonplug_plugins)
add_test(NAME "abi: source written against version 1 keeps working"
         COMMAND frozen_application $<TARGET_FILE:jsonplug_words>)
set_tests_properties("abi: source written against version 1 keeps working" PROPERTIES LABELS abi)
