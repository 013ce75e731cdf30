#include "generate/samples.hpp"

#include "generate/header.hpp"
#include "generate/inference.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::generator {

Samples::Samples(const Config& config, Steering steering)
    : json_(cli::load_builtin(config)), steering_(std::move(steering)), survey_(steering_.maps) {}

Result<void> Samples::add(const cli::Document& document) {
    // Raw text may have what no type can read, such as a key with two values.
    if (const auto whole = json_->try_deserialize<Document>(document.text); !whole) {
        return whole.error();
    }
    // This applies the options, and leaves strict JSON.
    outline_.read(json_->deserialize<RawJson>(document.text).text);
    if (document.original != nullptr) {
        outline_.mark_bytes(document.original->root());
    }
    if (document.element) {
        survey_.add_element(outline_);
    } else {
        survey_.add(outline_);
    }
    return {};
}

std::string Samples::header(const std::string& name, std::string_view origin,
                            std::string_view name_space) {
    Model model;
    model.add_root(name, infer_type(survey_, model));
    std::string text = write_header(model, steering_, origin, name_space);
    notes_ = model.notes;
    return text;
}

} // namespace jsonplug::generator
