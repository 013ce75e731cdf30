// What ReplacementFile does in the same way on every system.
#include "platform/replacement_file.hpp"

namespace jsonplug::detail {

ReplacementFile::~ReplacementFile() {
    abandon();
}

void ReplacementFile::commit() {
    close();
    if (!temporary_.empty()) {
        move_to(target_, true);
    }
}

std::optional<std::filesystem::path> ReplacementFile::commit_without_replacing() {
    close();
    if (temporary_.empty() || move_to(target_, false)) {
        return std::nullopt;
    }
    for (std::size_t number = 1;; ++number) {
        std::filesystem::path name = target_;
        name += number == 1 ? std::string() : '.' + std::to_string(number);
        name += ".unfinished";
        if (move_to(name, false)) {
            return name;
        }
    }
}

void replace_whole(const std::filesystem::path& file, std::string_view content, bool is_private) {
    ReplacementFile replacement(file, is_private);
    replacement.write(content);
    replacement.commit();
}

} // namespace jsonplug::detail
