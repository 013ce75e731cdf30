// What the manual's examples take for granted. It is precompiled once for all pages.
#pragma once

#undef NDEBUG
#include <jsonplug/jsonplug.hpp>

#include <cassert>
#include <iostream>
#include <map>
#include <sstream>

inline const auto json = jsonplug::load();

/// Runs the example that starts at this line of its page, and reports any other output.
inline bool prints(void (*example)(), int line, std::string_view shown) {
    const std::ostringstream printed;
    std::streambuf* const console = std::cout.rdbuf(printed.rdbuf());
    example();
    std::cout.rdbuf(console);
    if (printed.view() != shown) {
        std::cout << "The example at line " << line << " prints\n"
                  << printed.view() << "but the page shows\n"
                  << shown;
    }
    return printed.view() == shown;
}
