#pragma once

#include "measurement/timing.hpp"
#include "running/reference.hpp"

#include <jsonplug/bench/report.hpp>

namespace jsonplug::bench {

struct Contender {
    /// What is known before the timing.
    Row row;
    /// Gives a pass over all documents, with parser state and buffers of its own.
    std::function<Operation()> open;
    /// Does one document, and describes how the result differs from the reference, if it does.
    std::function<std::string(std::size_t)> check;
    /// The serializer that `check` uses. Baselines have none.
    std::shared_ptr<const JsonObjectSerializer> json{};
    /// A result that differs is then worth a note, and is no failure of the run.
    bool may_fail = false;
};

/// Makes the contenders for one workload. It must outlive them.
class Contenders {
public:
    Contenders(const Config& config, const Workload& workload);

    Contender reader(const std::string& backend) const;
    Contender reusing_reader(const std::string& backend) const;
    Contender writer(const std::string& backend, WriteOptions options = {}) const;
    /// One for each way of giving a byte buffer to the backend.
    std::vector<Contender> inputs(const std::string& backend, bool takes_span) const;
    Contender reader(const Baseline& baseline) const;
    Contender writer(const Baseline& baseline) const;

    std::uint64_t read_bytes() const noexcept { return read_bytes_; }
    std::uint64_t written_bytes() const noexcept { return reference_.written_bytes(); }

private:
    std::shared_ptr<const JsonObjectSerializer> open(const std::string& backend) const;
    Contender plugin(const std::string& backend) const;
    template <class Carrier> Contender input(const std::string& backend, const char* name) const;

    const Config& config_;
    const Workload& workload_;
    Reference reference_;
    std::vector<Input> inputs_;
    std::uint64_t read_bytes_ = 0;
};

} // namespace jsonplug::bench
