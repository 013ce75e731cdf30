# Like core, it compiles toml++ from its headers.
find_package(tomlplusplus 3.3 REQUIRED CONFIG)
jsonplug_add_format(toml SOURCES editor.cpp nesting.cpp parser.cpp plugin.cpp printer.cpp)
target_include_directories(jsonplug_toml SYSTEM PRIVATE ../../core/mends
    $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
