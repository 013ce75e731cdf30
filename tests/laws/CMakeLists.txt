# ThreadSanitizer has an `operator new` that cannot be replaced.
if(NOT JSONPLUG_SANITIZE MATCHES "thread")
    jsonplug_add_test(laws
        SOURCES documents.cpp laws_test.cpp numbers_test.cpp own_values_test.cpp zoo_choices.cpp zoo_records.cpp
                zoo_extras.cpp zoo_scalars.cpp ../core/with_formats.cpp ../robustness/heap.cpp
        LIBRARIES jsonplug_test_everywhere)
endif()
