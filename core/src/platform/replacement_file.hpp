#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// A file that takes another's place in one step, on `commit`, or else vanishes. A device, a pipe
/// or an open descriptor such as /dev/stdout cannot be replaced, and is written directly. Its
/// functions throw Error.
class ReplacementFile {
public:
    explicit ReplacementFile(const std::filesystem::path& target);
    ReplacementFile(const ReplacementFile&) = delete;
    ReplacementFile& operator=(const ReplacementFile&) = delete;
    ~ReplacementFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail();
    void abandon() noexcept;

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

} // namespace jsonplug::detail
