#pragma once

#include "documents.hpp"
#include "generate/survey.hpp"

#include <jsonplug/result.hpp>

namespace jsonplug::generator {

/// Takes samples one by one, without keeping them, and gives the header that reads them all.
class Samples {
public:
    explicit Samples(const Config& config, Steering steering = {});

    /// A document that is not valid is left out.
    Result<void> add(const cli::Document& document);
    /// `name` is for the type of a whole sample. The other arguments are those of write_header.
    std::string header(const std::string& name, std::string_view origin,
                       std::string_view name_space);
    /// Those on the latest header.
    const Notes& notes() const noexcept { return notes_; }

private:
    std::shared_ptr<const JsonObjectSerializer> json_;
    Steering steering_;
    Outline outline_;
    Survey survey_;
    Notes notes_;
};

} // namespace jsonplug::generator
