#include "fuzz/fuzzing.hpp"

#include "core/mapped_types.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/document.hpp>

#include <cstdlib>
#include <iostream>

namespace jsonplug::test {

void require(bool holds, std::string_view what) {
    if (!holds) {
        std::cerr << "violated: " << what << '\n';
        std::abort();
    }
}

void require_equal(std::string_view a, std::string_view b) {
    if (a != b) {
        require(false, "these should be equal:\n" + std::string(a) + '\n' + std::string(b));
    }
}

const JsonObjectSerializer& core() {
    static const auto serializer = load(Config{.backend = "builtin"});
    return *serializer;
}

const std::vector<std::shared_ptr<const JsonObjectSerializer>>& all_backends() {
    static const auto backends = [] {
        std::vector<std::shared_ptr<const JsonObjectSerializer>> loaded;
        for (const BackendInfo& backend : list_backends({})) {
            loaded.push_back(load(Config{.backend = backend.name}));
        }
        return loaded;
    }();
    return backends;
}

const std::vector<Type>& fuzzed_types() {
    static const std::vector<Type> types{type_of<Everything>(), type_of<Value>(), type_of<Ping>(),
                                         type_of<Document>()};
    return types;
}

std::string outcome(const JsonObjectSerializer& json, Type type, std::string_view text,
                    ReadOptions options) {
    const auto result = json.try_deserialize(text, type, options);
    // Another format may give what JSON cannot hold.
    const Result<std::string> written =
        result ? core().try_serialize(type, result->get(), {.non_finite = NonFinite::literal})
               : result.error();
    require(!result || written ||
                written.error().reason.find("no counterpart") != std::string::npos,
            "what was read can be written");
    return written ? *written : (result ? "unwritten: " : "error: ") + written.error().message();
}

} // namespace jsonplug::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    jsonplug::test::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}

// libFuzzer sees the coverage only of plugins that are loaded before it starts.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    jsonplug::test::fuzz("");
    return 0;
}
