// Uses the backend of JSONPLUG_BACKEND while threads and the process end, and prints "ok" for each
// use. With an argument, each of those uses is the first.
#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <pthread.h>

#include <cstdio>
#include <sstream>
#include <thread>

struct Settings {
    std::string name;
    std::vector<double> levels;
    jsonplug::Value extra;
};

struct Refused {};

template <> struct jsonplug::Converter<Refused> {
    static int to_json(const Refused& /*refused*/) { return 0; }
    static Refused from_json(int /*number*/) { throw ConversionError("never"); }
};

namespace {

void use() {
    const auto json = jsonplug::load();
    const std::string text = R"({"name":"é\n and more than a short string","levels":[0.25],)"
                             R"("extra":{"a":[1,null]}})";
    const auto settings = json->deserialize<Settings>(std::istringstream(text));
    bool right = json->serialize(json->deserialize<Settings>(json->serialize(settings)),
                                 {.pretty = true}) == json->serialize(settings, {.pretty = true}) &&
                 settings.levels == std::vector{0.25} && !json->try_deserialize<Settings>("[1,") &&
                 json->try_deserialize<Refused>("1").error().reason == "never";
    for (const jsonplug::BackendInfo& backend : jsonplug::list_backends({})) {
        right = right && backend.problem.empty() && !backend.library_version.empty() &&
                backend.library_version.front() > ' ';
    }
    std::puts(right ? "ok" : "wrong");
}

struct UsedInDestructor {
    ~UsedInDestructor() { use(); }
};

// Made before everything of jsonplug's, and so destroyed after it.
const UsedInDestructor static_object;

} // namespace

int main(int argc, char** /*argv*/) {
    const bool is_used_before = argc == 1;
    pthread_key_t key{};
    ::pthread_key_create(&key, [](void* /*value*/) { use(); });
    const auto run = [&](bool has_object, bool has_key) {
        if (has_object) {
            thread_local const UsedInDestructor thread_object;
        }
        ::pthread_setspecific(key, has_key ? &key : nullptr);
        if (is_used_before) {
            use();
        }
    };
    if (is_used_before) {
        run(true, false);
    }
    std::thread(run, true, false).join();
    std::thread(run, false, true).join();
}
