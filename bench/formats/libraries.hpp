#pragma once

#include "baselines/registration.hpp"

// Each format's usual library, as a baseline whose `library` is the format's name.
namespace jsonplug::bench {

/// A list as a document, since a BSON document must be an object.
template <class T> struct Listed {
    std::vector<T> items;
    bool operator==(const Listed&) const = default;
};

using FormatTypes = TypeList<Tiny, Record, Listed<Article>, Listed<Warehouse>, Listed<Track>,
                             Listed<std::string>, Listed<Event>, Twitter, CitmCatalog, Canada>;

void add_libbson(Baselines& baselines);
void add_libcbor(Baselines& baselines);
void add_msgpack_cxx(Baselines& baselines);

// These only find the items of a document, which is the least that a plugin on the library does.
void scan_with_libcbor(std::string_view document);
void scan_with_msgpack_cxx(std::string_view document);
void scan_with_libyaml(std::string_view document);
void scan_with_tomlplusplus(std::string_view document);

} // namespace jsonplug::bench
