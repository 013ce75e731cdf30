# The usual library of each binary format, for the benchmark and the tests. Each that is found
# becomes a target of the current folder: bson::shared, PkgConfig::libcbor, msgpack_cxx.

find_package(bson 2 CONFIG QUIET)
if(NOT bson_FOUND)
    find_package(bson-1.0 CONFIG QUIET)
    if(bson-1.0_FOUND AND NOT TARGET bson::shared)
        add_library(bson::shared ALIAS mongo::bson_shared)
    endif()
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(libcbor QUIET IMPORTED_TARGET libcbor)
endif()

# dev.sh unpacks it there.
find_path(JSONPLUG_MSGPACK_CXX_DIR msgpack.hpp
          PATHS "${PROJECT_SOURCE_DIR}/build/unpacked/usr/include")
if(JSONPLUG_MSGPACK_CXX_DIR)
    add_library(msgpack_cxx INTERFACE IMPORTED)
    target_include_directories(msgpack_cxx INTERFACE "${JSONPLUG_MSGPACK_CXX_DIR}")
    target_compile_definitions(msgpack_cxx INTERFACE MSGPACK_NO_BOOST)
endif()
