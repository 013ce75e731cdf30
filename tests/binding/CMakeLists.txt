# The reader, the writer and the engine around them. The helper library comes from tests/core.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
jsonplug_add_test(binding SOURCES ${sources} LIBRARIES jsonplug_test_everywhere)
