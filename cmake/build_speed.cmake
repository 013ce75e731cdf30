# What makes the project quicker to build. None of it changes what a program does.

# GCC otherwise spends a tenth of its time collecting garbage, to save a little memory.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=786432>")

find_program(JSONPLUG_CCACHE ccache)
# With these it caches what uses a precompiled header, and does not preprocess each file twice.
set(JSONPLUG_CCACHE_SETTINGS CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1)
if(JSONPLUG_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env ${JSONPLUG_CCACHE_SETTINGS} "${JSONPLUG_CCACHE}")
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
    add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# Compiles each folder of a target as one unit, which reads the headers once for all. A source with
# options or definitions of its own stays apart.
function(jsonplug_compile_by_folder target)
    if(NOT JSONPLUG_UNITY OR NOT TARGET ${target})
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes each source of a unit for a header, where private types would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}")
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties("${source}" TARGET_DIRECTORY ${target}
                                    PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Done last, so that the targets have all their sources.
function(jsonplug_share_compiling)
    foreach(part IN ITEMS cli cli_support conformance search)
        jsonplug_compile_by_folder(jsonplug_${part})
    endforeach()
    target_precompile_headers(jsonplug_core PRIVATE
        <algorithm> <charconv> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex>
        <optional> <span> <string> <variant> <vector>)
endfunction()
cmake_language(DEFER CALL jsonplug_share_compiling)
