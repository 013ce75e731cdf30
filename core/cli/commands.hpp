#pragma once

#include "console.hpp"
#include "read_as.hpp"

#include <string>
#include <vector>

namespace jsonplug::cli {

struct FormatRequest {
    std::string file = "-";
    std::string backend;
    /// string, bytes, chars or stream.
    std::string input = "string";
    bool lines = false;
    WriteOptions writing;
    bool stats = false;
};

struct ConvertRequest {
    std::string file = "-";
    /// Empty: by the file's extension.
    std::string from;
    std::string to;
    bool pretty = false;
};

struct VerifyRequest {
    std::vector<std::string> files;
    bool lines = false;
    ReadAs read_as = ReadAs::value;
};

struct GenerateRequest {
    std::vector<std::string> files;
    /// Empty means "Root", or for several schemas the names of their files.
    std::string name;
    std::string name_space;
    bool schema = false;
    bool lines = false;
};

Status list(const Config& config);
Status format(const Config& config, const FormatRequest& request);
Status convert(const Config& config, const ConvertRequest& request);
Status generate(const Config& config, const GenerateRequest& request);
Status verify(const Config& config, const VerifyRequest& request);

} // namespace jsonplug::cli
