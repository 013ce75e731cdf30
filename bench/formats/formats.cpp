#include "formats/libraries.hpp"
#include "measurement/allocations.hpp"
#include "micro/micro.hpp"
#include "running/encoded.hpp"
#include "workloads/built_in.hpp"
#include "workloads/event_rules.hpp"
#include "workloads/generators.hpp"

#include <algorithm>
#include <deque>

namespace jsonplug::bench {
namespace {

using Serializer = std::shared_ptr<const JsonObjectSerializer>;
using Scan = void (*)(std::string_view document);

struct Libraries {
    Libraries() {
#ifdef JSONPLUG_BASELINE_LIBBSON
        add_libbson(baselines);
#endif
#ifdef JSONPLUG_BASELINE_LIBCBOR
        add_libcbor(baselines);
        scanners["cbor"] = {"libcbor", scan_with_libcbor};
#endif
#ifdef JSONPLUG_BASELINE_MSGPACK_CXX
        add_msgpack_cxx(baselines);
        scanners["msgpack"] = {"msgpack-cxx", scan_with_msgpack_cxx};
#endif
#ifdef JSONPLUG_BASELINE_LIBYAML
        scanners["yaml"] = {"libyaml", scan_with_libyaml};
#endif
#ifdef JSONPLUG_BASELINE_TOMLPLUSPLUS
        scanners["toml"] = {"toml++", scan_with_tomlplusplus};
#endif
    }

    Baselines baselines;
    std::map<std::string, std::pair<std::string, Scan>> scanners;
};

std::vector<Workload> typed_workloads(bool quick, Baselines& baselines) {
    std::vector<Workload> all;
    const auto add = [&]<class T>(const char* name, const std::vector<T>& objects) {
        all.push_back(workload_from_objects(name, objects));
        all.back().baselines = baselines.typed[typeid(T)];
    };
    const auto add_list = [&]<class T>(const char* name, std::vector<T> items) {
        add(name, std::vector<Listed<T>>{{std::move(items)}});
    };
    const auto count = [&](std::size_t full) { return quick ? full / 4 : full; };
    std::vector<Article> articles;
    for (const FullArticle& each : make_articles(count(200))) {
        articles.push_back({each.id, each.title, each.author, each.body});
    }
    add("records", make_records(count(1000)));
    add_list("strings", std::move(articles));
    add_list("integers", make_warehouses(count(300)));
    add_list("doubles", make_tracks(count(80)));
    add_list("escapes", make_texts(count(1000), 300, 0.25));
    add_list("events", make_events(count(4000)));
    add("tiny", make_tiny());
    if (const auto data = test_data_folder()) {
        const std::filesystem::path corpus = *data / "corpus";
        const Serializer core = load(Config{.backend = "builtin"});
        add("twitter", std::vector{core->read_file<Twitter>(corpus / "twitter.json")});
        add("citm_catalog",
            std::vector{core->read_file<CitmCatalog>(corpus / "citm_catalog.json")});
        add("canada", std::vector{core->read_file<Canada>(corpus / "canada.json")});
    }
    return all;
}

/// They are slow, and TOML has no null for the public documents.
bool is_for_text_formats(const Workload& workload) {
    return workload.name == "records" || workload.name == "strings" || workload.name == "integers";
}

/// All formats on one workload. Everything is timed in the same rounds.
class Comparer {
public:
    Comparer(const Workload& workload, const Serializer& json, Report& report)
        : workload_(workload), report_(report), reference_(Config{}, workload) {
        const std::optional<Pair> pair = add(encode("json", json));
        json_ = pair ? *pair : throw std::runtime_error("the JSON backend is wrong");
    }

    void add_format(const std::string& name, const Serializer& format, const Libraries& libraries) {
        const Encoded& encoded = encode(name, format);
        const std::optional<Pair> own = add(encoded);
        if (!own) {
            return;
        }
        const std::string over_json =
            "Formats: speed over JSON on " + encoded_.front().format->name();
        ratios_.push_back({over_json, name + ": read", {own->read}, {json_.read}});
        ratios_.push_back({over_json, name + ": write", {own->write}, {json_.write}});
        ratios_.push_back(
            {over_json, name + ": round trip", {own->read, own->write}, {json_.read, json_.write}});
        for (const Baseline& baseline : workload_.baselines) {
            if (baseline.library == name) {
                add_baseline(baseline, encoded, *own);
            }
        }
        if (const auto found = libraries.scanners.find(name); found != libraries.scanners.end()) {
            ratios_.push_back({over_json,
                               found->second.first + ": only finding the items",
                               {timed_scan(encoded, found->second.second)},
                               {json_.read}});
        }
    }

    /// A text format is held only against its library's bare parse.
    void add_text_format(const std::string& name, const Serializer& format,
                         const Libraries& libraries) {
        const auto found = libraries.scanners.find(name);
        if (found == libraries.scanners.end()) {
            return;
        }
        const Encoded& encoded = encode(name, format);
        if (agrees(name, "round trip", [&](std::size_t i) { return encoded.read(i); })) {
            ratios_.push_back({"Text formats: speed of a typed read over the bare parse",
                               name + " over " + found->second.first,
                               {timed(encoded.reading())},
                               {timed_scan(encoded, found->second.second)}});
        }
    }

    void time() {
        const auto samples = time_interleaved(operations_, schedule_of(report_));
        const auto sum = [&](const std::vector<std::size_t>& parts) {
            Samples total = samples[parts.front()];
            for (const std::size_t part : std::span(parts).subspan(1)) {
                total.resize(std::min(total.size(), samples[part].size()));
                std::ranges::transform(total, samples[part], total.begin(), std::plus());
            }
            return total;
        };
        for (const Wanted& each : ratios_) {
            report_.comparisons.push_back({each.table, each.row, workload_.name,
                                           speed_ratio(sum(each.own), sum(each.other))});
        }
    }

private:
    /// These hold indexes of `operations_`.
    struct Pair {
        std::size_t read;
        std::size_t write;
    };
    struct Wanted {
        std::string table;
        std::string row;
        std::vector<std::size_t> own;
        std::vector<std::size_t> other;
    };

    const Encoded& encode(const std::string& name, const Serializer& format) {
        return encoded_.emplace_back(name, format, workload_, reference_);
    }

    std::size_t timed(Operation operation) {
        operations_.push_back(std::move(operation));
        return operations_.size() - 1;
    }

    std::size_t timed_scan(const Encoded& encoded, Scan scan) {
        return timed([&encoded, scan] { std::ranges::for_each(encoded.documents, scan); });
    }

    void note(const char* table, const std::string& row, std::size_t total) {
        const double each =
            static_cast<double>(total) / static_cast<double>(workload_.documents.size());
        report_.comparisons.push_back({table, row, workload_.name, exactly(each)});
    }

    /// Whether `produce` gives each of the workload's objects. The report is told if not.
    bool agrees(const std::string& contender, const char* operation,
                const std::function<std::shared_ptr<void>(std::size_t)>& produce) {
        for (std::size_t i = 0; i < workload_.documents.size(); ++i) {
            if (!reference_.check_read(i, produce(i).get()).empty()) {
                report_.disagreements.push_back(
                    {contender, workload_.name, operation, i + 1, "another value"});
                return false;
            }
        }
        return true;
    }

    std::optional<Pair> add(const Encoded& encoded) {
        std::vector<std::shared_ptr<void>> targets;
        const auto read = [&](std::size_t i) { return targets.emplace_back(encoded.read(i)); };
        if (!agrees(encoded.name, "round trip", read)) {
            return std::nullopt;
        }
        const Operation write = encoded.writing();
        const Operation reuse = [&] {
            write();
            for (std::size_t i = 0; i < targets.size(); ++i) {
                encoded.format->deserialize_into(encoded.inputs[i], workload_.type,
                                                 targets[i].get());
            }
        };
        reuse();
        note("Formats: allocations of a warm write and read into", encoded.name,
             count_allocations(reuse).count);
        note("Formats: bytes per document", encoded.name, encoded.bytes);
        return Pair{timed(encoded.reading()), timed(write)};
    }

    void add_baseline(const Baseline& baseline, const Encoded& encoded, Pair own) {
        constexpr const char* table = "Formats: speed over the format's usual library";
        const std::string row = encoded.name + " over " + baseline.name;
        if (baseline.open_reader) {
            const std::shared_ptr<Baseline::Reader> reader = baseline.open_reader();
            const auto read = [&](std::size_t i) {
                std::shared_ptr<void> object = workload_.create();
                reader->read(encoded.documents[i], object.get());
                return object;
            };
            if (agrees(baseline.name, "read", read)) {
                const auto pass = [reader, &encoded] { reader->read_all(encoded.documents); };
                ratios_.push_back({table, row + ": read", {own.read}, {timed(pass)}});
            }
            return;
        }
        const std::shared_ptr<Baseline::Writer> writer = baseline.open_writer();
        const auto write = [&](std::size_t i) {
            return encoded.format->deserialize(writer->write(encoded.objects[i]), workload_.type);
        };
        if (agrees(baseline.name, "write", write)) {
            const auto pass = [writer, objects = encoded.objects] {
                for (const void* object : objects) {
                    writer->write(object);
                }
            };
            ratios_.push_back({table, row + ": write", {own.write}, {timed(pass)}});
        }
    }

    const Workload& workload_;
    Report& report_;
    Reference reference_;
    std::deque<Encoded> encoded_;
    std::vector<Operation> operations_;
    std::vector<Wanted> ratios_;
    Pair json_{};
};

} // namespace

void compare_formats(const Config& config, Report& report) {
    const bool has_native = std::ranges::any_of(report.backends, [](const Backend& backend) {
        return backend.name == "native" && backend.problem.empty();
    });
    const Serializer json = load(has_native ? with_backend(config, "native") : config);
    Libraries libraries;
    for (const Workload& workload : typed_workloads(report.quick, libraries.baselines)) {
        Comparer comparer(workload, json, report);
        for (const FormatInfo& format : list_formats(config)) {
            if (format.problem.empty() && !format.is_text) {
                comparer.add_format(format.name, load_format(format.name, config), libraries);
            } else if (format.problem.empty() && is_for_text_formats(workload)) {
                comparer.add_text_format(format.name, load_format(format.name, config), libraries);
            }
        }
        comparer.time();
    }
}

} // namespace jsonplug::bench
