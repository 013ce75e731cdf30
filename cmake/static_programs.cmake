# A static core looks for plugins beside the program that holds it. This lets the project's own
# programs find those of their installation instead.

set(examples telemetry_log tool_call catalogue content_type json_rpc book_search from_nlohmann)
foreach(program IN LISTS examples ITEMS jsonplug_cli jsonplug_bench_cli)
    if(NOT TARGET ${program})
        continue()
    endif()
    if(NOT TARGET jsonplug_installed_program)
        configure_file(cmake/installed_program.cpp.in installed_program.cpp @ONLY)
        add_library(jsonplug_installed_program OBJECT "${PROJECT_BINARY_DIR}/installed_program.cpp")
        target_include_directories(jsonplug_installed_program PRIVATE core/src)
    endif()
    target_link_libraries(${program} PRIVATE jsonplug_installed_program)
    # The code that `--as typed` compiles takes core's functions from the running tool.
    if(NOT program IN_LIST examples)
        set_target_properties(${program} PROPERTIES
            ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE_jsonplug_core WHOLE_ARCHIVE)
    endif()
endforeach()
