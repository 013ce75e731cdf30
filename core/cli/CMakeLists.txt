find_package(CLI11 REQUIRED CONFIG)

# Shared with jsonplug-sdk.
add_library(jsonplug_cli_system STATIC platform/${JSONPLUG_PLATFORM}/system.cpp)
target_include_directories(jsonplug_cli_system PUBLIC .)

# Shared with jsonplug-bench.
file(GLOB typed CONFIGURE_DEPENDS platform/${JSONPLUG_PLATFORM}/*.cpp)
list(FILTER typed EXCLUDE REGEX "/system.cpp$")
file(GLOB generator CONFIGURE_DEPENDS generate/*.cpp)
add_library(jsonplug_cli_support STATIC
    console.cpp documents.cpp feed.cpp input_formats.cpp progress.cpp spanning_documents.cpp
    ${typed} ${generator})
target_link_libraries(jsonplug_cli_support
    PUBLIC jsonplug::core jsonplug_cli_system CLI11::CLI11 PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(jsonplug_cli_support PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)

# Where `--as typed` finds the headers, from the folder of the tools.
set(header_folders core/include core/abi core/codec bench/include)
list(TRANSFORM header_folders PREPEND "${PROJECT_SOURCE_DIR}/")
list(JOIN header_folders "\n" header_folders)
file(WRITE "${PROJECT_BINARY_DIR}/jsonplug-header-folders.txt" "${header_folders}\n")
file(RELATIVE_PATH installed_headers "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
get_target_property(boost_headers Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
list(REMOVE_ITEM boost_headers ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
set_property(SOURCE ${typed} PROPERTY COMPILE_DEFINITIONS
    BOOST_DLL_USE_STD_FS
    JSONPLUG_HEADER_LIST="../jsonplug-header-folders.txt"
    JSONPLUG_INSTALLED_HEADERS="${installed_headers}"
    JSONPLUG_BOOST_HEADERS="${boost_headers}")

if(JSONPLUG_BUILD_TOOLS)
    add_executable(jsonplug_cli main.cpp convert.cpp format.cpp generate.cpp list.cpp verify.cpp)
    set_target_properties(jsonplug_cli PROPERTIES OUTPUT_NAME jsonplug)
    target_link_libraries(jsonplug_cli PRIVATE jsonplug_cli_support)
    add_dependencies(jsonplug_cli jsonplug_plugins)
    # Core does the work. Not -O0: the program's copies of std::string's functions serve core too.
    target_compile_options(jsonplug_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
