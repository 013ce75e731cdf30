/* Built several ways, as libraries that the loader must refuse. */
#include <jsonplug/abi.h>

#ifdef FIXTURE_dependency
int fixture_dependency(void) {
    return 0;
}
#elif defined(FIXTURE_other_abi)
const jsonplug_plugin jsonplug_entry = {.abi_version = JSONPLUG_ABI_VERSION + 1};
#else
int fixture_dependency(void);

int fixture_call(void) {
    return fixture_dependency();
}
#endif
