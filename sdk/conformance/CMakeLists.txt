add_library(jsonplug_conformance STATIC
    src/cases.cpp src/check.cpp src/checks.cpp src/events.cpp src/format_subject.cpp
    src/platform.cpp src/platform/${JSONPLUG_PLATFORM}/system.cpp
    src/report.cpp src/subject.cpp src/typed.cpp)
add_library(jsonplug::conformance ALIAS jsonplug_conformance)
set_target_properties(jsonplug_conformance PROPERTIES EXPORT_NAME conformance)
target_include_directories(jsonplug_conformance PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(jsonplug_conformance PRIVATE src)
target_link_libraries(jsonplug_conformance PRIVATE jsonplug::core jsonplug::sdk Threads::Threads)
target_compile_features(jsonplug_conformance PUBLIC cxx_std_20)
# A check takes seconds either way, and this halves the time to build it.
target_compile_options(jsonplug_conformance PRIVATE $<$<CONFIG:Release>:-O1>)
