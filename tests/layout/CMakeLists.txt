jsonplug_add_test(layout SOURCES layout_test.cpp)
set(includes "$<TARGET_PROPERTY:jsonplug::core,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_definitions(test_layout PRIVATE
    JSONPLUG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    JSONPLUG_ALL_ERRORS="$<$<NOT:$<CXX_COMPILER_ID:GNU>>:-ferror-limit=0>"
    JSONPLUG_NAMES_MEMBER_FIRST=$<IF:$<CXX_COMPILER_ID:GNU>,true,false>
    "JSONPLUG_SYNTAX_CHECK=\"'${CMAKE_CXX_COMPILER}' -std=c++20 -fsyntax-only -I'$<JOIN:${includes},' -I'>'\"")
