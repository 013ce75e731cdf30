// Prints how many backends it finds after it has left its working directory.
#include <jsonplug/backends.hpp>

#include <iostream>

int main() try {
    std::filesystem::current_path("/");
    std::cout << jsonplug::list_backends({}).size();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
