#include "commands.hpp"
#include "documents.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <limits>

namespace jsonplug::cli {
namespace {

using Serializer = std::shared_ptr<const JsonObjectSerializer>;

Serializer load_alone(Config config, const std::string& backend) {
    config.backend = backend;
    config.writer.clear();
    config.fallback.clear();
    config.shadow.backend.clear();
    return load(config);
}

/// How `found` differs from `expected`, to follow "reads" or "writes". Empty if it does not.
std::string difference(const Result<Value>& expected, const Result<Value>& found) {
    if (!found) {
        return !expected && expected.error() == found.error()
                   ? ""
                   : "with an error of its own: " + found.error().message();
    }
    if (!expected) {
        return "a value from text that is to be refused";
    }
    const auto path = first_difference(*expected, *found);
    if (!path) {
        return {};
    }
    return "another value at " + (path->empty() ? "the root" : *path);
}

class Verifier {
public:
    explicit Verifier(const Config& config)
        : config_(config), reference_(load_alone(config, "builtin")) {
        // Written text may be longer than its source.
        rereader_ = load(
            Config{.limits = {config.limits.max_depth, std::numeric_limits<std::size_t>::max()}});
        for (const BackendInfo& backend : list_backends(config)) {
            try {
                backends_.push_back({load_alone(config, backend.name)});
            } catch (const Error& error) {
                complain(backend.name + " cannot be verified: " + error.message());
                raise(misuse);
            }
        }
    }

    void check_file(const std::string& file, Split split) {
        for (Backend& backend : backends_) {
            backend.differs = false;
            backend.declined_before = backend.json->stats().declined;
        }
        std::size_t documents = 0;
        bool valid = true;
        const Status reading =
            for_each_document(file, split, config_, [&](const Document& document) {
                ++documents;
                valid = check(document) && valid;
                return true;
            });
        raise(reading);
        const std::string name = file == "-" ? "<stdin>" : file;
        if (documents == 0 && reading == success) {
            print(name + ": no documents\n");
        }
        if (documents > 0 && std::ranges::none_of(backends_, &Backend::differs)) {
            print(name + ": all " + std::to_string(backends_.size()) + " backends agree" +
                  (documents > 1 ? " on " + std::to_string(documents) + " lines" : "") +
                  (valid ? "" : ", also on the error") + declines() + "\n");
        }
    }

    Status status() const noexcept { return status_; }

private:
    struct Backend {
        Serializer json;
        bool differs = false;
        std::uint64_t declined_before = 0;
    };

    void raise(Status status) { status_ = std::max(status_, status); }

    /// Answers whether the document is valid.
    bool check(const Document& document) {
        const auto expected = reference_->try_deserialize<Value>(document.text);
        if (!expected) {
            raise(report(expected.error(), document));
        }
        for (Backend& backend : backends_) {
            const std::string fault =
                backend.differs ? "" : fault_of(*backend.json, document.text, expected);
            if (!fault.empty()) {
                backend.differs = true;
                raise(failure);
                print(document.file +
                      (document.is_line ? ":" + std::to_string(document.start.line) : "") + ": " +
                      backend.json->name() + " " + fault + "\n");
            }
        }
        return expected.has_value();
    }

    std::string fault_of(const JsonObjectSerializer& json, std::string_view text,
                         const Result<Value>& expected) const {
        if (auto fault = difference(expected, json.try_deserialize<Value>(text)); !fault.empty()) {
            return "reads " + fault;
        }
        if (!expected) {
            return {};
        }
        const auto written = json.try_serialize(*expected);
        if (!written) {
            return "cannot write: " + written.error().message();
        }
        const auto reread = rereader_->try_deserialize<Value>(*written);
        if (!reread) {
            return "writes text that is not JSON: " + reread.error().message();
        }
        const auto fault = difference(expected, reread);
        return fault.empty() ? "" : "writes " + fault;
    }

    /// Agreement says little about a backend where core did its work.
    std::string declines() const {
        std::string text;
        for (const Backend& backend : backends_) {
            if (const auto count = backend.json->stats().declined - backend.declined_before;
                count > 0) {
                text += "; " + backend.json->name() + " declined " + std::to_string(count);
            }
        }
        return text;
    }

    const Config& config_;
    Serializer reference_;
    Serializer rereader_;
    std::vector<Backend> backends_;
    Status status_ = success;
};

} // namespace

Status verify(const Config& config, const VerifyRequest& request) {
    Verifier verifier(config);
    for (const std::string& file : request.files) {
        verifier.check_file(file, request.lines ? Split::lines : Split::by_content);
    }
    return verifier.status();
}

} // namespace jsonplug::cli
