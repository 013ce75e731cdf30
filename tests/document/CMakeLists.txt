jsonplug_add_test(document SOURCES reading_test.cpp view_test.cpp
    LIBRARIES jsonplug_test_everywhere)
