#include "spanning_documents.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <utility>

namespace jsonplug::cli {
namespace {

/// A quick guess, which spares most lines a second reading.
bool may_be_left_open(std::string_view line) {
    const auto count = [&](char a, char b) {
        return std::ranges::count_if(line, [=](char c) { return c == a || c == b; });
    };
    const std::size_t last = line.find_last_not_of(" \t\r");
    const auto opened = count('[', '{');
    return opened > count(']', '}') || (opened > 0 && line[last] != ']' && line[last] != '}');
}

} // namespace

SpanningDocuments::SpanningDocuments(const Config& config, const std::string& file,
                                     const Visit& visit)
    : builtin_(load_builtin(config)), file_(&file), visit_(&visit) {}

bool SpanningDocuments::take(const Document& line) {
    if (held_.empty()) {
        if (!may_be_left_open(line.text)) {
            return (*visit_)(line);
        }
        joined_.emplace(*builtin_);
    }
    held_.push_back({std::string(line.text), line.start});
    joined_->feed(line.text);
    joined_->feed("\n");
    const auto document = joined_->next<RawJson>();
    if (!document) {
        return true;
    }
    if (!*document || held_.size() == 1) {
        return release();
    }
    const Position start = held_.front().start;
    status_ = report(Error(ErrorCode::syntax,
                           "this is one document that spans lines " + std::to_string(start.line) +
                               " to " + std::to_string(line.start.line) + ", not JSON Lines",
                           {}, start, *file_));
    complain("note: to read an indented document, leave out --lines, and give its file a name that "
             "does not end in .jsonl or .ndjson");
    held_.clear();
    return true;
}

bool SpanningDocuments::release() {
    return std::ranges::all_of(std::exchange(held_, {}), [this](const HeldLine& line) {
        return (*visit_)({line.text, *file_, line.start, true});
    });
}

} // namespace jsonplug::cli
