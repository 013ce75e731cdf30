#pragma once

#include <jsonplug/bench/workload.hpp>

#include <memory>
#include <string>
#include <vector>

namespace jsonplug::bench {

enum class Match : std::uint8_t {
    exact,
    /// Reals may differ in their last digits.
    rounded,
    /// So may all numbers, and keys may come in any order.
    loose,
};

/// What core's own parser reads from a workload's documents. Objects are compared by the text
/// that core's writer gives for them, which is exact for doubles and needs no operator==.
class Reference {
public:
    /// Throws Error for a document that does not fit the type.
    Reference(const Config& config, const Workload& workload);

    const void* object(std::size_t document) const { return objects_[document].get(); }
    std::span<const void* const> objects() const noexcept { return addresses_; }
    std::uint64_t written_bytes() const noexcept { return written_bytes_; }

    // These describe the first difference, or give nothing.
    std::string check_read(std::size_t document, const void* object,
                           Match match = Match::exact) const;
    std::string check_written(std::size_t document, std::string_view text,
                              Match match = Match::exact) const;

private:
    std::string reread(std::string_view text) const;
    std::string difference(const std::string& expected, const std::string& found,
                           Match match) const;

    std::shared_ptr<const JsonObjectSerializer> builtin_;
    Type type_;
    std::vector<std::shared_ptr<void>> objects_;
    std::vector<const void*> addresses_;
    std::vector<std::string> texts_;
    std::uint64_t written_bytes_ = 0;
};

/// The config with this backend for reading and writing, and nothing that would stand in for it.
Config with_backend(Config config, const std::string& name);

} // namespace jsonplug::bench
