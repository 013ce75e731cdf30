// Reads a catalogue into plain structs: first with the backend that plugins.toml selects, then
// with every other one. It includes no JSON library.
#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <iostream>

enum class Format { hardcover, paperback, ebook };
BOOST_DESCRIBE_ENUM(Format, hardcover, paperback, ebook)

struct Book {
    std::int64_t id;
    std::string title;
    std::optional<double> price;
    Format format;
    std::vector<std::string> tags;

    bool operator==(const Book&) const = default;
};

struct Catalogue {
    std::string shop;
    std::vector<Book> books;

    bool operator==(const Catalogue&) const = default;
};

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: catalogue FILE\n";
        return 2;
    }
    const auto json = jsonplug::load();
    const auto catalogue = json->read_file<Catalogue>(argv[1]);
    std::cout << "selected backend: " << json->name() << '\n';
    for (const Book& book : catalogue.books) {
        std::cout << "  " << json->serialize(book) << '\n';
    }

    bool all_agree = true;
    jsonplug::Config config = jsonplug::read_config();
    config.writer.clear();
    for (const jsonplug::BackendInfo& backend : jsonplug::list_backends(config)) {
        if (!backend.problem.empty()) {
            std::cout << backend.name << ": " << backend.problem << '\n';
            continue;
        }
        config.backend = backend.name;
        const auto other = jsonplug::load(config);
        const bool agrees = other->read_file<Catalogue>(argv[1]) == catalogue &&
                            json->deserialize<Catalogue>(other->serialize(catalogue)) == catalogue;
        std::cout << backend.name << ' ' << backend.library_version << ": "
                  << (agrees ? "reads and writes the same catalogue\n" : "DIFFERS\n");
        all_agree = all_agree && agrees;
    }
    return all_agree ? 0 : 1;
} catch (const jsonplug::Error& error) {
    std::cerr << error.message() << '\n';
    return error.code == jsonplug::ErrorCode::config || error.code == jsonplug::ErrorCode::plugin
               ? 2
               : 1;
}
