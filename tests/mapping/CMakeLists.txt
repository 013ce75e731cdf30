jsonplug_add_test(mapping
    SOURCES classes_test.cpp foreign_types_test.cpp rules_test.cpp unions_test.cpp
    LIBRARIES jsonplug_test_everywhere ${CMAKE_DL_LIBS})
