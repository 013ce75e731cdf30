# An instrumented core cannot serve the plain programs that these tests build.
if(NOT JSONPLUG_INSTALL OR NOT JSONPLUG_BUILD_TOOLS OR JSONPLUG_SANITIZE
   OR NOT "rapidjson" IN_LIST JSONPLUG_BUILT_PLUGINS)
    return()
endif()

# The same folder on every run lets ccache help.
string(SHA1 build_id "${PROJECT_BINARY_DIR}")
string(SUBSTRING ${build_id} 0 12 build_id)
string(JOIN ":" prefix_path ${CMAKE_PREFIX_PATH})
string(JOIN " " plugins ${JSONPLUG_BUILT_PLUGINS})
string(JOIN " " formats ${JSONPLUG_BUILT_FORMATS})
include(CheckCompilerFlag)
check_compiler_flag(CXX -std=c++26 JSONPLUG_HAS_CXX26)
set(newest_standard 23)
if(JSONPLUG_HAS_CXX26)
    set(newest_standard 26)
endif()
get_target_property(boost_headers Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
list(REMOVE_ITEM boost_headers ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
set(environment
    "NEWEST_STANDARD=${newest_standard}" "BOOST_HEADERS=${boost_headers}"
    "SOURCE_DIR=${PROJECT_SOURCE_DIR}" "BUILD_DIR=${PROJECT_BINARY_DIR}" "BUILD_ID=${build_id}"
    "LIB_DIR=${CMAKE_INSTALL_LIBDIR}" "PLUGINS=${plugins}" "CMAKE_PREFIX_PATH=${prefix_path}"
    "SOVERSION=${JSONPLUG_SOVERSION}" "FORMATS=${formats}"
    "CLANG=$<$<BOOL:${JSONPLUG_CLANG}>:${JSONPLUG_CLANG}>"
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
if(JSONPLUG_CCACHE)
    list(APPEND environment "CMAKE_CXX_COMPILER_LAUNCHER=${JSONPLUG_CCACHE}" ${JSONPLUG_CCACHE_SETTINGS})
endif()

function(add_packaging_test step name)
    add_test(NAME "packaging: ${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/steps.sh" ${step})
    set_tests_properties("packaging: ${name}" PROPERTIES
        LABELS packaging TIMEOUT 1200 ENVIRONMENT "${environment}" ${ARGN})
endfunction()

add_packaging_test(install_and_move "a moved installation finds its own plugins and config"
                   FIXTURES_SETUP installation)
add_packaging_test(remove_installation "the moved installation is removed"
                   FIXTURES_CLEANUP installation)
add_packaging_test(found_by_cmake "an application uses find_package, and links plugins statically"
                   FIXTURES_REQUIRED installation)
add_packaging_test(bundled "a bundled application runs from another folder"
                   FIXTURES_REQUIRED installation)
add_packaging_test(newest_standard "the public headers compile as C++${newest_standard}"
                   FIXTURES_REQUIRED installation)
add_packaging_test(found_by_pkg_config "an application is built with pkg-config"
                   FIXTURES_REQUIRED installation)
add_packaging_test(old_compilers "an old compiler or standard gets one error, with the lowest versions"
                   FIXTURES_REQUIRED installation)
add_packaging_test(plugin_guide "the commands of the plugin guide lead to a selected plugin"
                   FIXTURES_REQUIRED installation)
add_packaging_test(undefined_symbol "a plugin with an undefined symbol does not link"
                   FIXTURES_REQUIRED installation)
# The longest test starts first.
add_packaging_test(built_inside "FetchContent and add_subdirectory build a static or a shared core"
                   COST 100)

# Only the system's own libraries can be a .deb's dependencies.
find_program(JSONPLUG_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(JSONPLUG_DPKG_SHLIBDEPS AND NOT CMAKE_PREFIX_PATH)
    # CPack and `cmake --install` both write the build tree's manifest.
    add_packaging_test(packages "CPack makes a .deb with its dependencies, and a tarball"
                       FIXTURES_REQUIRED installation)
endif()

# Never built here: it only tells the linter how the consumer is compiled.
add_library(packaging_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(packaging_consumer PRIVATE jsonplug::core)
