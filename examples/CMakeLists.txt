add_executable(catalogue catalogue.cpp)
target_link_libraries(catalogue PRIVATE jsonplug::core)
add_dependencies(catalogue jsonplug_plugins)
