// JSON Pointer and the patches. The input is a value, a patch and a pointer, each on its line.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

#include <nlohmann/json.hpp>

namespace jsonplug::test {
namespace {

std::string_view next_line(std::string_view& input) {
    const std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    return line;
}

void check_pointer(const Value& value, std::string_view pointer) {
    const Value* found = nullptr;
    try {
        found = value.find_pointer(pointer);
        require(&value.at_pointer(pointer) == found, "both ways lead to one value");
    } catch (const Error&) {
        require(found == nullptr, "at_pointer finds what find_pointer does");
    }
}

void check_patch(const Value& value, const Value& patch) {
    Value patched = value;
    try {
        apply_patch(patched, patch, 100'000);
    } catch (const Error&) {
        require(!first_difference(patched, value), "a failed patch changes nothing");
    }
    apply_patch(patched, diff(patched, value));
    require(patched == value, "a diff leads back");
    require(std::hash<Value>()(patched) == std::hash<Value>()(value), "equal values have one hash");
}

void check_merge_patch(Value value, const Value& patch) {
    auto expected = nlohmann::json::parse(value.dump());
    expected.merge_patch(nlohmann::json::parse(patch.dump()));
    apply_merge_patch(value, patch);
    require(nlohmann::json::parse(value.dump()) == expected, "nlohmann/json merges alike");
}

} // namespace

void fuzz(std::string_view input) {
    const std::string_view value_text = next_line(input);
    const std::string_view patch_text = next_line(input);
    const auto value = core().try_deserialize<Value>(value_text);
    const auto patch = core().try_deserialize<Value>(patch_text);
    if (!value || !patch) {
        return;
    }
    check_pointer(*value, next_line(input));
    check_patch(*value, *patch);
    check_patch(*value, diff(*value, *patch));
    // nlohmann/json refuses integers past the range of a double.
    if (value_text.size() <= 308 && patch_text.size() <= 308) {
        check_merge_patch(*value, *patch);
    }
}

} // namespace jsonplug::test
