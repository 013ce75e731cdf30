// Linked in libstdc++'s debug mode against the usual core, which must fail.
#include <jsonplug/config.hpp>
#include <jsonplug/value.hpp>

int main() try {
    const jsonplug::Value value = jsonplug::read_config().backend;
    return value.is_string() ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}
