#include "baselines/arena.hpp"
#include "baselines/reading.hpp"
#include "baselines/registration.hpp"

// With the encoding checked, this affects only white space.
#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace jsonplug::bench {
namespace {

using Pool = rapidjson::MemoryPoolAllocator<>;
using Node = rapidjson::Value;

class RapidParser {
public:
    /// In situ on a reused copy, which is RapidJSON's fastest way. Full precision crashes 1.1.0
    /// on some tiny numbers, which a plugin must survive but the built-in workloads do not have.
    template <class T> void read(const std::string& document, T& out) {
        copy_.reserve(document.capacity());
        copy_ = document;
        values_.make_room(values_needed_);
        stack_.make_room(stack_needed_);
        Pool values(values_.data(), values_.size());
        Pool stack(stack_.data(), stack_.size());
        rapidjson::GenericDocument<rapidjson::UTF8<>, Pool, Pool> tree(&values, 1024, &stack);
        tree.ParseInsitu<rapidjson::kParseValidateEncodingFlag |
                         rapidjson::kParseFullPrecisionFlag>(copy_.data());
        expect(!tree.HasParseError(), "JSON");
        Reading<RapidParser>::read_root(static_cast<const Node&>(tree), out);
        values_needed_ = values.Size() + pool_header;
        stack_needed_ = stack.Size() + pool_header;
    }

    static bool is_null(const Node& node) { return node.IsNull(); }
    static bool boolean(const Node& node) { return checked(node, node.IsBool())->GetBool(); }
    static std::int64_t int64(const Node& node) {
        return checked(node, node.IsInt64())->GetInt64();
    }
    static std::uint64_t uint64(const Node& node) {
        return checked(node, node.IsUint64())->GetUint64();
    }
    static double real(const Node& node) { return checked(node, node.IsNumber())->GetDouble(); }
    static std::string_view text(const Node& node) {
        return {checked(node, node.IsString())->GetString(), node.GetStringLength()};
    }
    static Node::ConstArray array(const Node& node) {
        return checked(node, node.IsArray())->GetArray();
    }
    static const Node& object(const Node& node) { return *checked(node, node.IsObject()); }
    static std::size_t size(const Node::ConstArray& array) { return array.Size(); }

    static std::string_view tag(const Node& object, const char* key) {
        const auto member = object.FindMember(key);
        expect(member != object.MemberEnd(), "a tag");
        return text(member->value);
    }

    template <class Visit> static void members(const Node& object, const Visit& visit) {
        for (const auto& member : object.GetObject()) {
            visit(std::string_view(member.name.GetString(), member.name.GetStringLength()),
                  member.value);
        }
    }

private:
    static constexpr std::size_t pool_header = 256;

    static const Node* checked(const Node& node, bool fits) {
        expect(fits, "another kind of value");
        return &node;
    }

    std::string copy_;
    Arena values_;
    Arena stack_;
    std::size_t values_needed_ = 0;
    std::size_t stack_needed_ = 0;
};

/// Without full precision, since these may be anybody's numbers.
class DocumentTrees {
public:
    static rapidjson::Document parse(const std::string& document) {
        rapidjson::Document tree;
        tree.Parse<rapidjson::kParseValidateEncodingFlag>(document.c_str());
        expect(!tree.HasParseError(), "JSON that RapidJSON can read");
        return tree;
    }

    std::string_view print(const rapidjson::Document& tree) {
        buffer_.Clear();
        writer_.Reset(buffer_);
        tree.Accept(writer_);
        return {buffer_.GetString(), buffer_.GetSize()};
    }

private:
    /// Another type than the one for which 1.1.0's SSE code leaves control characters unescaped.
    using Buffer =
        rapidjson::GenericStringBuffer<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<>>;

    Buffer buffer_;
    rapidjson::Writer<Buffer> writer_{buffer_};
};

} // namespace

void add_rapidjson_tree(Baselines& baselines) {
    add_reader<RapidParser>(baselines, {.name = "RapidJSON tree", .library = "rapidjson"});
    add_trees<DocumentTrees>(
        baselines, {.name = "RapidJSON tree", .library = "rapidjson", .caveat = "inexact doubles"});
}

} // namespace jsonplug::bench
