#include "mapping/without_rules.hpp"

#include "core/everywhere.hpp"

namespace jsonplug::test {

std::string write_without_rules(const Login& login) {
    return builtin().serialize(login);
}

} // namespace jsonplug::test
