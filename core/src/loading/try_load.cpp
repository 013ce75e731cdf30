#include <jsonplug/config.hpp>
#include <jsonplug/formats.hpp>

// Loading for programs that cannot catch.
namespace jsonplug {
namespace {

using Loaded = Result<std::shared_ptr<const JsonObjectSerializer>>;

template <class Load> Loaded or_its_error(Load load_it) {
    try {
        return load_it();
    } catch (const Error& error) {
        return error;
    }
}

} // namespace

Loaded try_load() {
    return or_its_error([] { return load(); });
}

Loaded try_load(const std::filesystem::path& file) {
    return or_its_error([&] { return load(file); });
}

Loaded try_load(const Config& config) {
    return or_its_error([&] { return load(config); });
}

Loaded try_load_format(std::string_view format) {
    return or_its_error([&] { return load_format(format); });
}

Loaded try_load_format(std::string_view format, const Config& config) {
    return or_its_error([&] { return load_format(format, config); });
}

Loaded try_load_format_for(const std::filesystem::path& file) {
    return or_its_error([&] { return load_format_for(file); });
}

} // namespace jsonplug
