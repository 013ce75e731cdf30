#include "commented_files.hpp"
#include "reading.hpp"
#include "support/files.hpp"

#include <jsonplug/settings.hpp>

namespace jsonplug::test {
namespace {

constexpr unsigned rounds = 300;

/// Adds, removes or replaces one value somewhere, and returns the pointer of what may be rewritten.
std::string change_one(CommentedFiles& files, Value& container, const std::string& pointer) {
    const std::size_t index = files.below(container.size() + 1);
    // TOML writes an array of tables anew when it gets another kind of element.
    const Value value = files.value(2);
    const bool mixes = container.is_array() && !value.is_object() &&
                       std::ranges::all_of(container.array(), &Value::is_object);
    if (index == container.size()) {
        if (container.is_array()) {
            container.array().insert(container.array().begin() +
                                         static_cast<std::ptrdiff_t>(files.below(index + 1)),
                                     value);
        } else {
            container["new" + std::to_string(index)] = value;
        }
        return mixes ? pointer : "nothing";
    }
    const std::string step =
        container.is_array()
            ? std::to_string(index)
            : std::string(
                  std::next(container.object().begin(), static_cast<std::ptrdiff_t>(index))->key);
    Value& child = container.is_array() ? container.array()[index] : container[step];
    if ((child.is_object() || child.is_array()) && files.below(4) != 0) {
        return change_one(files, child, pointer + '/' + step);
    }
    if (files.below(2) == 0) {
        child = value;
        return mixes ? pointer : pointer + '/' + step;
    }
    if (container.is_array()) {
        container.array().erase(container.array().begin() + static_cast<std::ptrdiff_t>(index));
        // Of equal elements, any may go.
        return pointer + '/';
    }
    container.object().erase(step);
    return pointer + '/' + step;
}

} // namespace

TEST_CASE("update_file moves no byte outside the values that change") {
    const std::string extension = GENERATE("json", "yaml", "toml");
    const TemporaryFolder folder;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        CommentedFiles files(seed);
        const Value before = files.object(0);
        const std::string text = files.written(extension, before);
        if (files.spans.empty()) {
            continue;
        }
        const auto& [pointer, span] = *std::next(
            files.spans.begin(), static_cast<std::ptrdiff_t>(files.below(files.spans.size())));
        Value after = before;
        after.at_pointer(pointer) = files.scalar();
        INFO(text << pointer << " = " << format("json").serialize(after.at_pointer(pointer)));
        const auto file = folder.write("a." + extension, text);
        REQUIRE(read_file<Value>(file, {.allow_comments = true, .allow_trailing_commas = true}) ==
                before);
        update_file(file, before, after);
        const std::string result = file_content(file);
        INFO(result);
        REQUIRE(read_file<Value>(file, {.allow_comments = true, .allow_trailing_commas = true}) ==
                after);
        REQUIRE(result.starts_with(text.substr(0, span.first)));
        REQUIRE(result.ends_with(text.substr(span.second)));
    }
}

TEST_CASE("update_file adds and removes values, and keeps the comments around them") {
    const std::string extension = GENERATE("json", "yaml", "toml");
    const TemporaryFolder folder;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        CommentedFiles files(seed);
        const Value before = files.object(0);
        const std::string text = files.written(extension, before);
        Value after = before;
        const std::string rewritten = change_one(files, after, "");
        INFO(text << format("json").serialize(after));
        const auto file = folder.write("a." + extension, text);
        update_file(file, before, after);
        const std::string result = file_content(file);
        INFO(result);
        REQUIRE(read_file<Value>(file, {.allow_comments = true, .allow_trailing_commas = true}) ==
                after);
        for (const auto& [comment, pointer] : files.comments) {
            INFO(comment);
            REQUIRE((pointer.starts_with(rewritten) || result.find(comment) != std::string::npos));
        }
        const bool has_returns = text.find('\r') != std::string::npos;
        REQUIRE(std::ranges::count(result, '\r') ==
                (has_returns ? std::ranges::count(result, '\n') : 0));
    }
}

} // namespace jsonplug::test
