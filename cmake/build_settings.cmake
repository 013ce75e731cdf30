# What all of the project's own targets share.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the shape of an installation: core finds plugins and the default config in
# the folder "jsonplug" beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(JSONPLUG_PLUGIN_DIR "${PROJECT_BINARY_DIR}/${JSONPLUG_CORE_FOLDER}/jsonplug")
set(JSONPLUG_INSTALLED_PLUGIN_DIR "${JSONPLUG_INSTALLED_CORE_FOLDER}/jsonplug")
set(JSONPLUG_LIBRARY_TYPE SHARED)
if(JSONPLUG_STATIC)
    set(JSONPLUG_LIBRARY_TYPE STATIC)
    # The tools hold core themselves, and take one way to the plugins, here and once installed.
    cmake_path(ABSOLUTE_PATH JSONPLUG_INSTALLED_PLUGIN_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
               OUTPUT_VARIABLE folder)
    file(RELATIVE_PATH JSONPLUG_PLUGINS_FROM_PROGRAMS "${CMAKE_INSTALL_FULL_BINDIR}" "${folder}")
    cmake_path(SET JSONPLUG_PLUGIN_DIR NORMALIZE
               "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${JSONPLUG_PLUGINS_FROM_PROGRAMS}")
endif()
file(MAKE_DIRECTORY "${JSONPLUG_PLUGIN_DIR}")
jsonplug_mirror_file("${PROJECT_SOURCE_DIR}/plugins.toml" "${JSONPLUG_PLUGIN_DIR}/plugins.toml")

# Applications hold descriptors and options in their own memory, and a minor release may enlarge
# those. So each one has its own soname.
set(JSONPLUG_SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_compile_options(-Wall -Wextra -Wconversion)
if(JSONPLUG_WERROR)
    add_compile_options(-Werror)
endif()
if(NOT JSONPLUG_EXTENSIONS)
    # Nothing marks what is to be exported then, and no pragma silences a warning.
    add_compile_options(-Wpedantic -fvisibility=default -Wno-missing-field-initializers
        -Wno-unused-function $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-non-template-friend>)
endif()

# How to say that something is left out for want of a library: message(${JSONPLUG_LEFT_OUT} ...)
if(JSONPLUG_REQUIRE_ALL)
    set(JSONPLUG_LEFT_OUT SEND_ERROR)
else()
    set(JSONPLUG_LEFT_OUT NOTICE)
endif()

# Loading two words as one vector stalls where they were just stored one by one, as parsers do.
set(JSONPLUG_PARSER_OPTIONS -fno-tree-slp-vectorize)

if(JSONPLUG_SANITIZE)
    add_compile_options(-fsanitize=${JSONPLUG_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${JSONPLUG_SANITIZE})
endif()

# RapidJSON 1.1.0 adds an offset to a null pointer when its stack first grows.
if(JSONPLUG_SANITIZE MATCHES "undefined")
    set(JSONPLUG_RAPIDJSON_OPTIONS -fno-sanitize=pointer-overflow)
endif()

# dev.sh unpacks Boost there if it cannot be installed.
if(EXISTS "${PROJECT_SOURCE_DIR}/build/boost/usr" AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CMAKE_PREFIX_PATH "${PROJECT_SOURCE_DIR}/build/boost/usr")
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
