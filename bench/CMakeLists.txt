set(private_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set(public_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(jsonplug_bench_measurement STATIC measurement/allocations.cpp measurement/timing.cpp)
set_target_properties(jsonplug_bench_measurement PROPERTIES EXPORT_NAME bench_measurement)
target_include_directories(jsonplug_bench_measurement PUBLIC ${private_headers} ${public_headers})
target_link_libraries(jsonplug_bench_measurement PRIVATE ${CMAKE_DL_LIBS})

add_library(jsonplug_bench_generators STATIC workloads/generators.cpp)
target_include_directories(jsonplug_bench_generators PUBLIC .)

# The library for an application's own types. It knows no JSON library.
set(untimed_sources
    report/answer.cpp report/html.cpp report/json.cpp report/tables.cpp report/text.cpp
    running/measure.cpp running/reference.cpp running/run.cpp
    selection/choose.cpp selection/config_file.cpp selection/ranking.cpp)
add_library(jsonplug_bench STATIC running/contenders.cpp running/machine.cpp ${untimed_sources})
add_library(jsonplug::bench ALIAS jsonplug_bench)
set_target_properties(jsonplug_bench PROPERTIES EXPORT_NAME bench)
target_include_directories(jsonplug_bench PUBLIC ${public_headers})
target_link_libraries(jsonplug_bench
    PUBLIC jsonplug::core PRIVATE jsonplug_bench_measurement Threads::Threads)

add_executable(jsonplug_bench_cli
    workloads/built_in.cpp micro/escaping.cpp micro/forms.cpp micro/micro.cpp micro/protocol.cpp
    micro/scaling.cpp micro/threads.cpp micro/ways.cpp)
set_target_properties(jsonplug_bench_cli PROPERTIES OUTPUT_NAME jsonplug-bench)
target_link_libraries(jsonplug_bench_cli PRIVATE
    jsonplug::bench jsonplug_bench_generators jsonplug_bench_measurement jsonplug_cli_support)
add_dependencies(jsonplug_bench_cli jsonplug_plugins)

include(baselines/baselines.cmake)
include(formats/formats.cmake)

# What is never timed builds faster at -O1. The linker keeps the first copy of a template and the
# whole process uses that, so these files come last, and -O0 would slow down the contenders.
set(tool_sources cli/benchmark.cpp cli/main.cpp cli/outputs.cpp cli/own_config.cpp
                 cli/user_files.cpp cli/user_formats.cpp)
target_sources(jsonplug_bench_cli PRIVATE ${tool_sources})
if(JSONPLUG_OPTIMISE_BENCH)
    set_source_files_properties(${untimed_sources} ${tool_sources}
        PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
    # Such a compiler refuses a header that was precompiled at another level.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        set_source_files_properties(${untimed_sources} ${tool_sources}
            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
endif()

foreach(target IN ITEMS jsonplug_bench jsonplug_bench_cli)
    target_precompile_headers(${target} PRIVATE <jsonplug/jsonplug.hpp>)
    # Every report of such a build says that it is not optimised.
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${JSONPLUG_OPTIMISE_BENCH}>>:-O0>)
endforeach()

if(TARGET jsonplug::search)
    add_subdirectory(search)
    target_link_libraries(jsonplug_bench_cli PRIVATE jsonplug_bench_search)
    set_property(SOURCE cli/benchmark.cpp APPEND PROPERTY COMPILE_DEFINITIONS JSONPLUG_BENCH_SEARCH)
endif()
