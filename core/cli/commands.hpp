#pragma once

#include "documents.hpp"
#include "read_as.hpp"

#include <string>
#include <vector>

namespace jsonplug::cli {

struct FormatRequest {
    std::string file = "-";
    Reading reading{.finds_lines = false};
    std::string backend{};
    /// string, bytes, chars or stream.
    std::string input = "string";
    WriteOptions writing{};
    bool stats = false;
};

struct ConvertRequest {
    std::string file = "-";
    Reading reading;
    std::string to;
    bool pretty = false;
};

struct VerifyRequest {
    std::vector<std::string> files;
    Reading reading;
    ReadAs read_as = ReadAs::value;
};

struct GenerateRequest {
    std::vector<std::string> files;
    /// Empty means "Root", or for several schemas the names of their files.
    std::string name;
    std::string name_space;
    bool schema = false;
    Reading reading{.splits_arrays = true};
    std::vector<std::string> maps;
    /// Each is TYPE=NAME.
    std::vector<std::string> renamings;
    /// keep or skip. Empty means keep for a schema, which says that such keys are valid.
    std::string unknown_keys;
    bool plain_strings = false;
};

Status list(const Config& config);
Status format(const Config& config, const FormatRequest& request);
Status convert(const Config& config, const ConvertRequest& request);
Status generate(const Config& config, const GenerateRequest& request);
Status verify(const Config& config, const VerifyRequest& request);

} // namespace jsonplug::cli
