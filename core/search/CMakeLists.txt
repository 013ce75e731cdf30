find_path(JSONPLUG_MARIADB_INCLUDE_DIR mariadb_version.h PATH_SUFFIXES mariadb mysql)
# Connector/C is under the LGPL, so it is linked dynamically.
find_library(JSONPLUG_MARIADB_LIBRARY
    NAMES ${CMAKE_SHARED_LIBRARY_PREFIX}mariadb${CMAKE_SHARED_LIBRARY_SUFFIX} PATH_SUFFIXES mariadb)
if(NOT JSONPLUG_MARIADB_INCLUDE_DIR OR NOT JSONPLUG_MARIADB_LIBRARY)
    message(${JSONPLUG_LEFT_OUT} "jsonplug::search is left out: MariaDB Connector/C (libmariadb-dev) is missing")
    return()
endif()

find_package(OpenSSL 3)
if(NOT OpenSSL_FOUND)
    message(${JSONPLUG_LEFT_OUT} "jsonplug::search is left out: OpenSSL 3 (libssl-dev) is missing")
    return()
endif()

add_library(jsonplug_search ${JSONPLUG_LIBRARY_TYPE}
    src/mapping/cell.cpp
    src/mapping/decoding.cpp
    src/mapping/json_attribute.cpp
    src/mapping/location.cpp
    src/mapping/model.cpp
    src/mapping/records.cpp
    src/mapping/rounding.cpp
    src/mapping/schema.cpp
    src/queries/comparison.cpp
    src/queries/evaluation.cpp
    src/queries/facets.cpp
    src/queries/fetching.cpp
    src/queries/inputs.cpp
    src/queries/number_tests.cpp
    src/queries/plan.cpp
    src/queries/planning.cpp
    src/queries/query_parts.cpp
    src/queries/remove.cpp
    src/queries/save.cpp
    src/queries/select.cpp
    src/queries/snippets.cpp
    src/queries/statements.cpp
    src/queries/update.cpp
    src/queries/update_effects.cpp
    src/queries/warnings.cpp
    src/queries/words.cpp
    src/queries/writing.cpp
    src/transport/connection.cpp
    src/transport/job.cpp
    src/transport/pool.cpp
    src/transport/reply.cpp
    src/transport/session_state.cpp
    src/transport/tls.cpp
    src/characters.cpp
    src/local_server.cpp
    src/match_text.cpp
    src/messages.cpp
    src/session.cpp
    src/sql_text.cpp
    src/statement.cpp
    src/text.cpp)
add_library(jsonplug::search ALIAS jsonplug_search)
set_target_properties(jsonplug_search PROPERTIES
    EXPORT_NAME search
    VERSION ${PROJECT_VERSION}
    SOVERSION ${JSONPLUG_SOVERSION}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(jsonplug_search
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
target_include_directories(jsonplug_search SYSTEM PRIVATE "${JSONPLUG_MARIADB_INCLUDE_DIR}")
target_link_libraries(jsonplug_search
    PUBLIC jsonplug::core
    PRIVATE "${JSONPLUG_MARIADB_LIBRARY}" OpenSSL::SSL Threads::Threads)
