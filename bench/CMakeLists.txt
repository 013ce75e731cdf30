add_library(jsonplug_bench_measurement STATIC measurement/allocations.cpp measurement/timing.cpp)
target_include_directories(jsonplug_bench_measurement PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(jsonplug_bench_measurement PRIVATE ${CMAKE_DL_LIBS})

add_library(jsonplug_bench_generators STATIC workloads/generators.cpp)
target_include_directories(jsonplug_bench_generators PUBLIC .)

if(TARGET jsonplug::search AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/search/CMakeLists.txt")
    add_subdirectory(search)
endif()
