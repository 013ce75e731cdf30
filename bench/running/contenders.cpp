#include "running/contenders.hpp"

#include <istream>

namespace jsonplug::bench {
namespace {

// A carrier passes bytes on as an Input.

struct StringCopy {
    void pass(std::string_view bytes, const auto& read) { read(Input(std::string(bytes))); }
};

struct ByteSpan {
    void pass(std::string_view bytes, const auto& read) {
        read(Input(std::as_bytes(std::span(bytes))));
    }
};

struct CharSpan {
    void pass(std::string_view bytes, const auto& read) { read(Input(std::span(bytes))); }
};

/// The cheapest stream that a caller could have: reused, and with no copy of its own.
class Stream : std::streambuf {
public:
    void pass(std::string_view bytes, const auto& read) {
        char* const first = const_cast<char*>(bytes.data());
        setg(first, first, first + bytes.size());
        stream_.clear();
        read(Input(stream_));
    }

private:
    std::istream stream_{this};
};

Contender named_after(const Baseline& baseline) {
    Contender contender;
    contender.row.name = baseline.name;
    contender.row.baseline_of = baseline.library;
    contender.row.note = baseline.caveat;
    contender.may_fail = baseline.is_tree_only;
    return contender;
}

} // namespace

Contenders::Contenders(const Config& config, const Workload& workload)
    : config_(config), workload_(workload), reference_(config, workload),
      inputs_(workload.documents.begin(), workload.documents.end()) {
    for (const std::string& document : workload.documents) {
        read_bytes_ += document.size();
    }
}

std::shared_ptr<const JsonObjectSerializer> Contenders::open(const std::string& backend) const {
    return load(with_backend(config_, backend));
}

Contender Contenders::plugin(const std::string& backend) const {
    Contender contender;
    contender.row.name = backend;
    contender.json = open(backend);
    return contender;
}

Contender Contenders::reader(const std::string& backend) const {
    Contender contender = plugin(backend);
    contender.open = [this, backend]() -> Operation {
        return [this, json = open(backend)] { workload_.read_all(*json, inputs_); };
    };
    contender.check = [this, json = contender.json](std::size_t i) {
        return reference_.check_read(i, json->deserialize(inputs_[i], workload_.type).get());
    };
    return contender;
}

Contender Contenders::reusing_reader(const std::string& backend) const {
    Contender contender = plugin(backend);
    // Each document has a target of its own, which therefore has the document's shape.
    contender.open = [this, backend]() -> Operation {
        std::vector<std::shared_ptr<void>> targets(inputs_.size());
        for (auto& target : targets) {
            target = workload_.create();
        }
        return [this, json = open(backend), targets = std::move(targets)] {
            for (std::size_t i = 0; i < inputs_.size(); ++i) {
                json->deserialize_into(inputs_[i], workload_.type, targets[i].get());
            }
        };
    };
    contender.check = [this, json = contender.json, target = workload_.create()](std::size_t i) {
        json->deserialize_into(inputs_[i], workload_.type, target.get());
        return reference_.check_read(i, target.get());
    };
    return contender;
}

Contender Contenders::writer(const std::string& backend, WriteOptions options) const {
    Contender contender = plugin(backend);
    contender.row.uses_core_writer = contender.json->writer_name() == "builtin";
    if (contender.row.uses_core_writer && backend != "builtin") {
        contender.row.note = "core's writer stood in";
    }
    contender.open = [this, backend, options]() -> Operation {
        return [this, options, json = open(backend), out = std::string()]() mutable {
            for (std::size_t i = 0; i < inputs_.size(); ++i) {
                json->serialize(workload_.type, reference_.object(i), out, options);
            }
        };
    };
    contender.check = [this, options, json = contender.json](std::size_t i) {
        return reference_.check_written(
            i, json->serialize(workload_.type, reference_.object(i), options));
    };
    return contender;
}

template <class Carrier>
Contender Contenders::input(const std::string& backend, const char* name) const {
    Contender contender = plugin(backend);
    contender.row.name = name;
    contender.open = [this, backend]() -> Operation {
        return [this, json = open(backend), carrier = std::make_shared<Carrier>()] {
            for (const std::string& document : workload_.documents) {
                carrier->pass(document,
                              [&](const Input& input) { workload_.read_all(*json, {&input, 1}); });
            }
        };
    };
    contender.check = [this, json = contender.json](std::size_t i) {
        std::shared_ptr<void> object;
        Carrier().pass(workload_.documents[i], [&](const Input& input) {
            object = json->deserialize(input, workload_.type);
        });
        return reference_.check_read(i, object.get());
    };
    return contender;
}

std::vector<Contender> Contenders::inputs(const std::string& backend, bool takes_span) const {
    std::vector<Contender> ways{
        input<StringCopy>(backend, "copied to a string"), input<ByteSpan>(backend, "byte span"),
        input<CharSpan>(backend, "char span"), input<Stream>(backend, "stream")};
    if (!takes_span) {
        for (Contender& way : ways) {
            way.row.note = "through the stream adapter";
        }
    }
    return ways;
}

Contender Contenders::reader(const Baseline& baseline) const {
    using Reader = std::shared_ptr<Baseline::Reader>;
    Contender contender = named_after(baseline);
    contender.open = [this, &baseline]() -> Operation {
        return [this, reader = Reader(baseline.open_reader())] {
            reader->read_all(workload_.documents);
        };
    };
    contender.check = [this, &baseline, reader = Reader(baseline.open_reader())](std::size_t i) {
        const auto object = workload_.create();
        reader->read(workload_.documents[i], object.get());
        return reference_.check_read(i, object.get(),
                                     baseline.is_tree_only    ? Match::loose
                                     : baseline.exact_doubles ? Match::exact
                                                              : Match::rounded);
    };
    return contender;
}

Contender Contenders::writer(const Baseline& baseline) const {
    using Writer = std::shared_ptr<Baseline::Writer>;
    Contender contender = named_after(baseline);
    contender.open = [this, &baseline]() -> Operation {
        return [this, writer = Writer(baseline.open_writer())] {
            writer->write_all(reference_.objects());
        };
    };
    contender.check = [this, &baseline, writer = Writer(baseline.open_writer())](std::size_t i) {
        return reference_.check_written(i, writer->write(reference_.object(i)),
                                        baseline.is_tree_only ? Match::loose : Match::exact);
    };
    return contender;
}

} // namespace jsonplug::bench
