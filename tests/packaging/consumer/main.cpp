#include <jsonplug/jsonplug.hpp>

#include <iostream>

struct Book {
    std::string title;
    int year;
};

// A linked plugin must be known even before main() starts.
const auto json = jsonplug::load();

int main() {
    const auto book = json->deserialize<Book>(R"({"year": 1851, "title": "Moby-Dick"})");
    std::cout << json->name() << ' ' << json->stats().declined << ' ' << json->serialize(book)
              << '\n';
}
