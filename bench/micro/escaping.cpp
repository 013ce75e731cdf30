#include "micro/micro.hpp"
#include "workloads/generators.hpp"

#include <algorithm>

namespace jsonplug::bench {
namespace {

/// The escaping that programs usually have.
class PerCharacter final : public Baseline::Writer {
public:
    std::string_view write(const void* object) override {
        out_.assign(1, '[');
        for (const std::string& text : *static_cast<const std::vector<std::string>*>(object)) {
            out_ += '"';
            for (const char c : text) {
                append(c);
            }
            out_ += "\",";
        }
        out_.back() = ']';
        return out_;
    }

private:
    void append(char c) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x20 && c != '"' && c != '\\') {
            out_ += c;
            return;
        }
        out_ += '\\';
        if (byte >= 0x20) {
            out_ += c;
        } else if (c == '\n' || c == '\t') {
            out_ += c == '\n' ? 'n' : 't';
        } else {
            out_ += {'u', '0', '0', byte < 16 ? '0' : '1', "0123456789abcdef"[byte % 16]};
        }
    }

    std::string out_;
};

} // namespace

void escaping(const Config& config, Report& report) {
    const Baseline per_character{.name = "per character", .library = "none", .open_writer = [] {
                                     return std::make_unique<PerCharacter>();
                                 }};
    for (const auto& [name, share] :
         {std::pair{"ordinary text", 0.005}, {"a quarter escaped", 0.25}}) {
        const Workload texts = workload_from_objects(
            name, std::vector<std::vector<std::string>>{make_texts(200, 1000, share)});
        const Contenders make(config, texts);
        std::vector<Contender> writers{make.writer(per_character)};
        for (const std::string& backend : sound_backends(report)) {
            if (Contender writer = make.writer(backend);
                backend == "builtin" || !writer.row.uses_core_writer) {
                writers.push_back(std::move(writer));
            }
        }
        measure({name, "write", 1, make.written_bytes(), {}}, std::move(writers),
                schedule_of(report), report);
        // Only the ratios stay in the report.
        const std::vector<Row> rows = std::move(report.groups.back().rows);
        report.groups.pop_back();
        const Row& reference = *std::ranges::find(rows, per_character.name, &Row::name);
        for (const Row& row : rows) {
            if (&row != &reference) {
                report.comparisons.push_back({"Escaping: speed over a per-character append",
                                              row.name, name,
                                              speed_ratio(row.samples, reference.samples)});
            }
        }
    }
}

} // namespace jsonplug::bench
