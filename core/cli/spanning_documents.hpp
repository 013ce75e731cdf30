#pragma once

#include "documents.hpp"

#include <jsonplug/streams.hpp>

#include <optional>
#include <string>
#include <vector>

namespace jsonplug::cli {

/// Passes the lines of JSON Lines on to their visitor, except for lines that together are one
/// document. Those get one error that says so, since each alone would only look cut off.
class SpanningDocuments {
public:
    SpanningDocuments(const Config& config, const std::string& file, const Visit& visit);

    /// It may hold the line back until later ones show what it is. False once the visitor says so.
    bool take(const Document& line);
    /// Passes on the lines that are held back.
    bool release();

    Status status() const noexcept { return status_; }

private:
    struct HeldLine {
        std::string text;
        Position start;
    };

    std::shared_ptr<const JsonObjectSerializer> builtin_;
    const std::string* file_;
    const Visit* visit_;
    std::vector<HeldLine> held_;
    std::optional<PushReader> joined_;
    Status status_ = success;
};

} // namespace jsonplug::cli
