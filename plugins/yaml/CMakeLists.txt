# Debian's libyaml has no CMake package.
find_path(JSONPLUG_YAML_INCLUDE_DIR yaml.h)
find_library(JSONPLUG_YAML_LIBRARY yaml)
if(NOT JSONPLUG_YAML_INCLUDE_DIR OR NOT JSONPLUG_YAML_LIBRARY)
    message(${JSONPLUG_LEFT_OUT} "jsonplug: leaving out the yaml plugin: libyaml was not found")
    return()
endif()
jsonplug_add_format(yaml SOURCES editor.cpp parser.cpp plugin.cpp printer.cpp sequence.cpp
                    LIBRARIES "${JSONPLUG_YAML_LIBRARY}")
target_include_directories(jsonplug_yaml SYSTEM PRIVATE "${JSONPLUG_YAML_INCLUDE_DIR}")
