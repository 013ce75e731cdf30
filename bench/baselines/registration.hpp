#pragma once

#include "baselines/baselines.hpp"
#include "measurement/timing.hpp"
#include "workloads/corpus_types.hpp"
#include "workloads/generated_types.hpp"

namespace jsonplug::bench {

template <class... Types> struct TypeList {
    template <class Visit> static void for_each(Visit visit) {
        (visit.template operator()<Types>(), ...);
    }
};

using WorkloadTypes =
    TypeList<Tiny, Record, std::vector<Article>, std::vector<Warehouse>, std::vector<Track>,
             std::vector<std::string>, std::vector<Event>, Twitter, CitmCatalog, Canada>;

/// `Parser` has `read(const std::string&, T&)` for every workload type.
template <class Parser> void add_reader(Baselines& baselines, Baseline baseline) {
    WorkloadTypes::for_each([&]<class T> {
        struct Reader final : Baseline::Reader {
            void read(const std::string& document, void* fresh_object) override {
                parser.read(document, *static_cast<T*>(fresh_object));
            }
            void read_all(std::span<const std::string> documents) override {
                for (const std::string& document : documents) {
                    T object{};
                    parser.read(document, object);
                    keep(object);
                }
            }
            Parser parser;
        };
        baseline.open_reader = []() -> std::unique_ptr<Baseline::Reader> {
            return std::make_unique<Reader>();
        };
        baselines[typeid(T)].push_back(baseline);
    });
}

/// `Printer` has `std::string_view write(const T&)` for every workload type.
template <class Printer> void add_writer(Baselines& baselines, Baseline baseline) {
    WorkloadTypes::for_each([&]<class T> {
        struct Writer final : Baseline::Writer {
            std::string_view write(const void* object) override {
                return printer.write(*static_cast<const T*>(object));
            }
            Printer printer;
        };
        baseline.open_writer = []() -> std::unique_ptr<Baseline::Writer> {
            return std::make_unique<Writer>();
        };
        baselines[typeid(T)].push_back(baseline);
    });
}

} // namespace jsonplug::bench
