#pragma once

#include "io/document_finder.hpp"
#include "streams/text_source.hpp"

namespace jsonplug::detail {

/// The documents that follow one another in a stream or file.
class DocumentStream {
public:
    /// It reads the file if `input` is null. Throws Error.
    DocumentStream(const JsonObjectSerializer& serializer, std::istream* input,
                   const std::filesystem::path& file, const ReadOptions& options);

    /// Nothing at the end.
    std::optional<Result<void>> next(Type type, void* object);

    const DocumentFinder& finder() const noexcept { return finder_; }

private:
    bool find();

    const JsonObjectSerializer* serializer_;
    DocumentFinder finder_;
    std::string file_name_;
    std::ifstream file_;
    TextSource source_;
    bool has_ended_ = false;
};

} // namespace jsonplug::detail
