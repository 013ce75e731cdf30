#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// A file that takes another's place in one step, on `commit`, or else vanishes. A device, a pipe
/// or an open descriptor such as /dev/stdout cannot be replaced, and is written directly. Its
/// functions throw Error.
class ReplacementFile {
public:
    /// With `is_private`, a file that is new is for its owner alone. On Windows its folder decides.
    explicit ReplacementFile(const std::filesystem::path& target, bool is_private = false);
    ReplacementFile(const ReplacementFile&) = delete;
    ReplacementFile& operator=(const ReplacementFile&) = delete;
    ~ReplacementFile();

    void write(std::string_view bytes);
    void commit();
    /// If the target exists, this takes the first free name of TARGET.unfinished,
    /// TARGET.2.unfinished and so on instead, and returns that.
    std::optional<std::filesystem::path> commit_without_replacing();

private:
    /// Brings all that was written to the disk, and closes the file.
    void close();
    /// False if the name is taken and is not to be replaced.
    bool move_to(const std::filesystem::path& name, bool replace);
    /// With the system's latest error, and what it kept from being done.
    [[noreturn]] void fail(std::string_view what = "cannot write the file");
    void abandon() noexcept;

    std::string name_;
    // Absolute, since the working directory may change before the commit.
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

void replace_whole(const std::filesystem::path& file, std::string_view content, bool is_private);

} // namespace jsonplug::detail
