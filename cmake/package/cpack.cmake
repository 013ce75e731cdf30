set(CPACK_GENERATOR ${JSONPLUG_PACKAGE_KINDS})
set(CPACK_PACKAGE_VENDOR "The jsonplug authors")
set(CPACK_PACKAGE_CONTACT "The jsonplug authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "The library, its plugins and tools, and the SDK for writing further plugins.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME
    "jsonplug-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|[.]git)/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Shared libraries are found from the binaries. Only the public headers' need of Boost is not.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev | libboost-dev (>= 1.81)")

# An upgrade keeps an edited config.
cmake_path(ABSOLUTE_PATH plugin_dir BASE_DIRECTORY /usr OUTPUT_VARIABLE packaged_plugin_dir)
file(WRITE "${PROJECT_BINARY_DIR}/debian/conffiles" "${packaged_plugin_dir}/plugins.toml\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/debian/conffiles")

include(CPack)
