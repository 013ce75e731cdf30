#pragma once

#include <jsonplug/serializer.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// What the fuzz targets share. Each target defines `fuzz`.
namespace jsonplug::test {

void fuzz(std::string_view input);

/// Aborts, so that libFuzzer keeps the input.
void require(bool holds, std::string_view what);
void require_equal(std::string_view a, std::string_view b);

const JsonObjectSerializer& core();
/// `builtin` first, then every plugin of the build.
const std::vector<std::shared_ptr<const JsonObjectSerializer>>& all_backends();

/// A type with most rules, Value, a struct that skips nearly everything, and Document.
const std::vector<Type>& fuzzed_types();

/// The text that core writes for what was read, or the error's message.
std::string outcome(const JsonObjectSerializer& json, Type type, std::string_view text,
                    ReadOptions options = {});

} // namespace jsonplug::test
