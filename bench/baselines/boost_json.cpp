#include "baselines/arena.hpp"
#include "baselines/reading.hpp"
#include "baselines/registration.hpp"
#include "baselines/writing.hpp"

#include <jsonplug/options.hpp>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parser.hpp>
#include <boost/json/serializer.hpp>
#include <boost/json/value.hpp>
#include <boost/json/value_stack.hpp>
#include <boost/version.hpp>

#include <utility>

namespace jsonplug::bench {
namespace {

namespace json = boost::json;
using Resource = boost::container::pmr::memory_resource;

constexpr bool has_precise_numbers = BOOST_VERSION >= 108300;

/// Lends a monotonic resource on a reused block, and learns from its overflow how large the
/// block should be.
class TreeMemory final : Resource {
public:
    json::monotonic_resource lend() {
        arena_.make_room(arena_.size() + std::exchange(overflow_, 0));
        return json::monotonic_resource(arena_.data(), arena_.size(), static_cast<Resource*>(this));
    }

private:
    void* do_allocate(std::size_t size, std::size_t) override {
        overflow_ += size;
        return ::operator new(size);
    }
    void do_deallocate(void* block, std::size_t, std::size_t) override { ::operator delete(block); }
    bool do_is_equal(const Resource& other) const noexcept override { return this == &other; }

    Arena arena_;
    std::size_t overflow_ = 0;
};

json::parse_options options() {
    json::parse_options options;
    options.max_depth = Limits::highest_max_depth;
#if BOOST_VERSION >= 108300
    options.numbers = json::number_precision::precise;
#endif
    return options;
}

/// Trees with the default allocator, as `boost::json::parse` gives them.
class ValueTrees {
public:
    json::value parse(const std::string& document) {
        parser_.reset();
        parser_.write(document.data(), document.size());
        return parser_.release();
    }

    std::string_view print(const json::value& tree) {
        serializer_.reset(&tree);
        std::size_t size = 0;
        while (!serializer_.done()) {
            if (size == buffer_.size()) {
                buffer_.resize(2 * size + 1024);
            }
            size += serializer_.read(buffer_.data() + size, buffer_.size() - size).size();
        }
        return {buffer_.data(), size};
    }

private:
    json::parser parser_{json::storage_ptr(), options()};
    json::serializer serializer_;
    std::string buffer_;
};

class BoostParser {
public:
    template <class T> void read(const std::string& document, T& out) {
        json::monotonic_resource resource = memory_.lend();
        parser_.reset(&resource);
        parser_.write(document.data(), document.size());
        Reading<BoostParser>::read_root(parser_.release(), out);
    }

    static bool is_null(const json::value& node) { return node.is_null(); }
    static bool boolean(const json::value& node) { return node.as_bool(); }
    static std::int64_t int64(const json::value& node) { return node.as_int64(); }
    static std::uint64_t uint64(const json::value& node) { return node.to_number<std::uint64_t>(); }
    static double real(const json::value& node) { return node.to_number<double>(); }
    static std::string_view text(const json::value& node) { return node.as_string(); }
    static const json::array& array(const json::value& node) { return node.as_array(); }
    static const json::object& object(const json::value& node) { return node.as_object(); }
    static std::size_t size(const json::array& array) { return array.size(); }
    static std::string_view tag(const json::object& object, const char* key) {
        return text(object.at(key));
    }

    template <class Visit> static void members(const json::object& object, const Visit& visit) {
        for (const auto& member : object) {
            visit(std::string_view(member.key()), member.value());
        }
    }

private:
    TreeMemory memory_;
    json::parser parser_{json::storage_ptr(), options()};
};

class BoostPrinter {
public:
    template <class T> std::string_view write(const T& object) {
        json::monotonic_resource resource = memory_.lend();
        stack_.reset(&resource);
        Writing<BoostPrinter>{*this}.write(object);
        return trees_.print(stack_.release());
    }

    void boolean(bool value) { stack_.push_bool(value); }
    void int64(std::int64_t value) { stack_.push_int64(value); }
    void uint64(std::uint64_t value) { stack_.push_uint64(value); }
    void real(double value) { stack_.push_double(value); }
    void text(std::string_view value) { stack_.push_string(value); }
    void key(std::string_view value) { stack_.push_key(value); }
    void begin_array() {}
    void end_array(std::size_t size) { stack_.push_array(size); }
    void begin_object() {}
    void end_object(std::size_t size) { stack_.push_object(size); }

private:
    TreeMemory memory_;
    json::value_stack stack_;
    ValueTrees trees_;
};

} // namespace

void add_boost_json(Baselines& baselines) {
    add_reader<BoostParser>(baselines, {.name = "Boost.JSON tree",
                                        .library = "boost_json",
                                        .caveat = has_precise_numbers ? "" : "inexact doubles",
                                        .exact_doubles = has_precise_numbers});
    add_writer<BoostPrinter>(
        baselines,
        {.name = "Boost.JSON tree", .library = "boost_json", .caveat = "no UTF-8 check"});
    add_trees<ValueTrees>(baselines, {.name = "Boost.JSON value",
                                      .library = "boost_json",
                                      .caveat = has_precise_numbers ? "" : "inexact doubles"});
}

} // namespace jsonplug::bench
