add_executable(catalogue catalogue.cpp)
target_link_libraries(catalogue PRIVATE jsonplug::core)
add_dependencies(catalogue jsonplug_plugins)

if(TARGET jsonplug::search)
    add_executable(book_search book_search.cpp)
    target_link_libraries(book_search PRIVATE jsonplug::search)
    add_dependencies(book_search jsonplug_plugins)
endif()
