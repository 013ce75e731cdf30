find_package(CLI11 REQUIRED CONFIG)

# The templates go into the program, so that it needs no file beside it.
cmake_path(SET templates NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../templates")
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${templates}" "${templates}/*/*")
set(entries "")
foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${templates}/${file}")
    file(READ "${templates}/${file}" content)
    string(REGEX REPLACE "^(.*)/(.*)$" "\"\\1\", \"\\2\"" place "${file}")
    string(REPLACE ".in\"" "\"" place "${place}")
    string(APPEND entries "{${place}, R\"template(${content})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT templates.inc CONTENT "@entries@" @ONLY)

add_executable(jsonplug_sdk_cli main.cpp scaffold.cpp)
add_executable(jsonplug::sdk_cli ALIAS jsonplug_sdk_cli)
set_target_properties(jsonplug_sdk_cli PROPERTIES OUTPUT_NAME jsonplug-sdk EXPORT_NAME sdk_cli)
target_include_directories(jsonplug_sdk_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(jsonplug_sdk_cli PRIVATE
    jsonplug::conformance jsonplug::core jsonplug_cli_system CLI11::CLI11 ${CMAKE_DL_LIBS})
target_compile_definitions(jsonplug_sdk_cli PRIVATE BOOST_DLL_USE_STD_FS
    JSONPLUG_VERSION_TEXT="${PROJECT_VERSION}" JSONPLUG_SUFFIX="${CMAKE_SHARED_LIBRARY_SUFFIX}")
# It only reads arguments and copies files, and CLI11 is slow to optimise.
target_compile_options(jsonplug_sdk_cli PRIVATE -O0)
