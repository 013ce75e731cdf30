#include "commands.hpp"
#include "typed.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <limits>

namespace jsonplug::cli {
namespace {

using Serializer = std::shared_ptr<const JsonObjectSerializer>;
using Read = Result<std::shared_ptr<void>>;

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
    explicit Verifier(const Config& config) : reference_(load_alone(config, "builtin")) {
        // Written text may be longer than its source.
        rereader_ = load(
            Config{.backend = "builtin",
                   .limits = {config.limits.max_depth, std::numeric_limits<std::size_t>::max()}});
        for (const BackendInfo& backend : list_backends(config)) {
            try {
                backends_.push_back({load_alone(config, backend.name)});
            } catch (const Error& error) {
                complain(backend.name + " cannot be verified: " + error.message());
                raise(misuse);
            }
        }
    }

    void begin_file() {
        for (Backend& backend : backends_) {
            backend.differs = false;
            backend.declined_before = backend.json->stats().declined;
        }
        documents_ = 0;
        is_valid_ = true;
    }

    void check(const Document& document, Type type) {
        ++documents_;
        units_ = document.element ? " elements" : document.is_line ? " lines" : " records";
        const Read object = reference_->try_deserialize(document.text, type);
        if (!object) {
            is_valid_ = false;
            raise(report(object.error(), document));
        }
        const Result<Value> expected = value_of(object, type);
        for (Backend& backend : backends_) {
            const std::string fault =
                backend.differs ? ""
                                : fault_of(*backend.json, document.text, type, object, expected);
            if (!fault.empty()) {
                backend.differs = true;
                raise(failure);
                print(document.file +
                      (document.is_line ? ":" + std::to_string(document.start.line) : "") +
                      (document.element ? ", element " + std::to_string(*document.element) : "") +
                      ": " + backend.json->name() + " " + fault + "\n");
            }
        }
    }

    void end_file(const std::string& name, Status reading, const std::string& read_as) {
        raise(reading);
        if (documents_ == 0 && reading == success) {
            print(name + ": no documents\n");
        }
        if (documents_ > 0 && std::ranges::none_of(backends_, &Backend::differs)) {
            print(name + ": all " + std::to_string(backends_.size()) + " backends agree" +
                  (documents_ > 1 ? " on " + std::to_string(documents_) + units_ : "") +
                  (is_valid_ ? "" : ", also on the error") + declines() + " (read as " + read_as +
                  ")\n");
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

    /// Objects of other types are compared by what core's writer makes of them.
    Result<Value> value_of(const Read& object, Type type) const {
        if (!object) {
            return object.error();
        }
        if (type == type_of<Value>()) {
            return *static_cast<const Value*>(object->get());
        }
        const auto text = reference_->try_serialize(type, object->get());
        return text ? rereader_->try_deserialize<Value>(*text) : text.error();
    }

    std::string fault_of(const JsonObjectSerializer& json, std::string_view text, Type type,
                         const Read& object, const Result<Value>& expected) const {
        if (auto fault = difference(expected, value_of(json.try_deserialize(text, type), type));
            !fault.empty()) {
            return "reads " + fault;
        }
        if (!object) {
            return {};
        }
        const auto written = json.try_serialize(type, object->get());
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

    Serializer reference_;
    Serializer rereader_;
    std::vector<Backend> backends_;
    Status status_ = success;
    // Of the present file.
    std::size_t documents_ = 0;
    const char* units_ = "";
    bool is_valid_ = true;
};

/// The documents are needed twice: to find their type, and to be read as that.
void verify_typed(Verifier& verifier, const Config& config, const VerifyRequest& request) {
    std::vector<KeptFile> files;
    files.reserve(request.files.size());
    for (const std::string& file : request.files) {
        files.emplace_back(file, request.reading, config);
    }
    const auto types = call_with_types_of(
        files, config, {"jsonplug/jsonplug.hpp", "jsonplug::type_of", "", false});
    for (std::size_t i = 0; i < files.size(); ++i) {
        verifier.begin_file();
        for (std::size_t line = 0; line < files[i].texts.size(); ++line) {
            verifier.check(files[i][line], *static_cast<const Type*>(types[i]));
        }
        verifier.end_file(files[i].name, files[i].status, "typed structs");
    }
}

} // namespace

Status verify(const Config& config, const VerifyRequest& request) {
    Verifier verifier(config);
    if (request.read_as == ReadAs::typed) {
        verify_typed(verifier, config, request);
        return verifier.status();
    }
    const bool as_value = request.read_as == ReadAs::value;
    const Type type = as_value ? type_of<Value>() : type_of<jsonplug::Document>();
    Reading reading = request.reading;
    reading.splits_arrays = true;
    for (const std::string& file : request.files) {
        verifier.begin_file();
        const Status input = for_each_document(file, reading, config, [&](const Document& each) {
            verifier.check(each, type);
            return true;
        });
        verifier.end_file(name_of_input(file), input, as_value ? "Value" : "Document");
    }
    return verifier.status();
}

} // namespace jsonplug::cli
