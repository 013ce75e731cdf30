#include <jsonplug/jsonplug.hpp>

#include <iostream>

struct Book {
    std::string title;
    int year;
};

// A linked plugin must be known even before main() starts.
const auto json = jsonplug::load();

int main(int argc, char** argv) {
    const auto book = json->deserialize<Book>(R"({"year": 1851, "title": "Moby-Dick"})");
    std::cout << json->name() << ' ' << json->stats().declined << ' ' << json->serialize(book)
              << '\n';
    if (argc > 1) {
        const auto format = jsonplug::load_format(argv[1]);
        std::cout << format->name() << ' '
                  << format->deserialize<Book>(format->serialize(book)).year << '\n';
    }
}
