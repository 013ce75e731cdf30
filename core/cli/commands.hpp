#pragma once

#include "console.hpp"

#include <string>
#include <vector>

namespace jsonplug::cli {

struct FormatRequest {
    std::string file = "-";
    std::string backend;
    /// string, bytes, chars or stream.
    std::string input = "string";
    bool lines = false;
    bool pretty = false;
    bool stats = false;
};

struct VerifyRequest {
    std::vector<std::string> files;
    bool lines = false;
};

Status list(const Config& config);
Status format(const Config& config, const FormatRequest& request);
Status verify(const Config& config, const VerifyRequest& request);

} // namespace jsonplug::cli
