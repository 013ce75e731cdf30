#pragma once

#include "micro/micro.hpp"

// Benchmarks that time one backend on the same data in several forms.
namespace jsonplug::bench {

/// Contenders that are timed in turn, and a table of each form's speed over that of the first.
class FormContest {
public:
    /// `group` has no rows yet.
    FormContest(Group group, std::string table);

    /// A backend's first form is the yardstick for its others.
    void add(const std::string& backend, const std::string& form, Contender contender);
    /// Left out if its library's plugin is, as with `--only`.
    void add_baseline(Contender contender, const Config& config, const Report& report);
    void run(Report& report) &&;

private:
    struct Entry {
        std::string backend;
        std::string form;
    };

    Group group_;
    std::string table_;
    std::vector<Entry> entries_;
    std::vector<Contender> contenders_;
};

/// The sound backends that work by plan, or all sound ones if none does.
std::vector<std::string> planning_backends(const Config& config, const Report& report);

} // namespace jsonplug::bench
