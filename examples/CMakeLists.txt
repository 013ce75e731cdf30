# Core does the work, and optimising these would only slow the build.
add_compile_options(-O0)

add_executable(catalogue catalogue.cpp)
target_link_libraries(catalogue PRIVATE jsonplug::core)
add_dependencies(catalogue jsonplug_plugins)

add_executable(content_type content_type.cpp)
target_link_libraries(content_type PRIVATE jsonplug::core)
add_dependencies(content_type jsonplug_plugins)

add_executable(json_rpc json_rpc.cpp)
target_link_libraries(json_rpc PRIVATE jsonplug::core)
add_dependencies(json_rpc jsonplug_plugins)

foreach(example save_game telemetry_log tool_call)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE jsonplug::core)
    add_dependencies(${example} jsonplug_plugins)
endforeach()

add_executable(shop_service shop_service.cpp)
target_link_libraries(shop_service PRIVATE jsonplug::core)
add_dependencies(shop_service jsonplug_plugins)

if(TARGET jsonplug::search)
    add_executable(book_search book_search.cpp)
    target_link_libraries(book_search PRIVATE jsonplug::search)
    add_dependencies(book_search jsonplug_plugins)
endif()

find_package(nlohmann_json CONFIG QUIET)
if(nlohmann_json_FOUND)
    add_executable(from_nlohmann from_nlohmann.cpp)
    target_link_libraries(from_nlohmann PRIVATE jsonplug::core nlohmann_json::nlohmann_json)
    add_dependencies(from_nlohmann jsonplug_plugins)
endif()
