#pragma once

#include <string>

namespace jsonplug::test {

struct Login {
    std::string name;
    std::string password;
};

/// Writes it in a source file that does not see its rules.
std::string write_without_rules(const Login& login);

} // namespace jsonplug::test
