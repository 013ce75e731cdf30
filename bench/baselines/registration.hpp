#pragma once

#include "baselines/baselines.hpp"
#include "measurement/timing.hpp"
#include "workloads/corpus_types.hpp"
#include "workloads/generated_types.hpp"

#include <deque>

namespace jsonplug::bench {

template <class... Types> struct TypeList {
    template <class Visit> static void for_each(Visit visit) {
        (visit.template operator()<Types>(), ...);
    }
};

using WorkloadTypes = TypeList<Tiny, Command, Record, std::vector<Article>, std::vector<Warehouse>,
                               std::vector<Track>, std::vector<Mesh>, std::vector<std::string>,
                               std::vector<Event>, Twitter, CitmCatalog, Canada>;

/// `Parser` has `read(const std::string&, T&)` for every workload type.
template <class Parser, class Types = WorkloadTypes>
void add_reader(Baselines& baselines, Baseline baseline) {
    Types::for_each([&]<class T> {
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
        baselines.typed[typeid(T)].push_back(baseline);
    });
}

/// `Printer` has `std::string_view write(const T&)`.
template <class Printer, class T> Baseline with_writer(Baseline baseline) {
    struct Writer final : Baseline::Writer {
        std::string_view write(const void* object) override {
            return printer.write(*static_cast<const T*>(object));
        }
        Printer printer;
    };
    baseline.open_writer = []() -> std::unique_ptr<Baseline::Writer> {
        return std::make_unique<Writer>();
    };
    return baseline;
}

template <class Printer, class Types = WorkloadTypes>
void add_writer(Baselines& baselines, const Baseline& baseline) {
    Types::for_each(
        [&]<class T> { baselines.typed[typeid(T)].push_back(with_writer<Printer, T>(baseline)); });
}

template <class Library> auto lasting_tree(Library& library, const std::string& document) {
    if constexpr (requires { library.parse_to_keep(document); }) {
        return library.parse_to_keep(document);
    } else {
        return library.parse(document);
    }
}

/// `Library` has `parse(const std::string&)`, which gives a tree, and `print(tree)`. If a tree
/// lasts only until the next, it also has `parse_to_keep`.
template <class Library> void add_trees(Baselines& baselines, Baseline baseline) {
    class LibraryTrees final : public Trees {
        void parse(const std::string& document) override { bench::keep(library_.parse(document)); }
        void keep(const std::string& document) override {
            kept_.push_back(lasting_tree(library_, document));
        }
        void drop_kept() override { kept_.clear(); }
        std::string_view print(std::size_t kept) override { return library_.print(kept_[kept]); }

        Library library_;
        std::deque<decltype(lasting_tree(library_, {}))> kept_;
    };
    baselines.trees.emplace_back(std::move(baseline), []() -> std::unique_ptr<Trees> {
        return std::make_unique<LibraryTrees>();
    });
}

} // namespace jsonplug::bench
