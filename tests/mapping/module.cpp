// Built twice, with two names for MEMBER and two values for INITIAL.
#include <jsonplug/jsonplug.hpp>

struct Settings {
    int MEMBER = INITIAL;
};

constexpr auto jsonplug_rules(jsonplug::For<Settings>) {
    return jsonplug::rule::rules(jsonplug::rule::field<&Settings::MEMBER>.defaulted());
}

/// The default settings, by way of the template and of `find_type`.
extern "C" void describe_settings(std::string& out) {
    const auto json = jsonplug::load();
    const auto settings = json->deserialize<Settings>("{}");
    out = json->serialize(settings);
    out += json->serialize(*jsonplug::find_type(typeid(Settings)), &settings);
}
