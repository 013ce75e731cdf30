#include "baselines/reading.hpp"
#include "baselines/writing.hpp"
#include "formats/libraries.hpp"

#include <bson/bson.h>

#include <utility>

namespace jsonplug::bench {
namespace {

/// An iterator on one element. A bare one would lose its alignment as a template argument.
struct Element {
    bson_iter_t at;
};

/// The elements of a document or array, for one pass.
struct Elements {
    struct Iterator {
        const Element& operator*() const { return *element; }
        void operator++() { is_valid = bson_iter_next(&element->at); }
        bool operator==(std::default_sentinel_t) const { return !is_valid; }

        Element* element;
        bool is_valid;
    };

    Iterator begin() { return {&current, bson_iter_next(&current.at)}; }
    static std::default_sentinel_t end() { return {}; }

    Element current;
};

struct BsonParser {
    struct Root {
        const std::string& document;
    };

    template <class T> void read(const std::string& document, T& out) {
        Reading<BsonParser>::read_root(Root{document}, out);
    }

    static bool is_null(const Element& node) { return BSON_ITER_HOLDS_NULL(&node.at); }

    static bool boolean(const Element& node) {
        expect(BSON_ITER_HOLDS_BOOL(&node.at), "a boolean");
        return bson_iter_bool(&node.at);
    }

    static std::int64_t int64(const Element& node) {
        const bson_type_t type = bson_iter_type(&node.at);
        expect(type == BSON_TYPE_INT32 || type == BSON_TYPE_INT64, "an integer");
        return bson_iter_as_int64(&node.at);
    }

    static std::uint64_t uint64(const Element& node) {
        const std::int64_t value = int64(node);
        expect(value >= 0, "no sign");
        return static_cast<std::uint64_t>(value);
    }

    static double real(const Element& node) {
        expect(BSON_ITER_HOLDS_DOUBLE(&node.at), "a double");
        return bson_iter_double(&node.at);
    }

    static std::string_view text(const Element& node) {
        std::uint32_t size = 0;
        const char* data = bson_iter_utf8(&node.at, &size);
        expect(data != nullptr, "a string");
        return {data, size};
    }

    static Elements object(const Root& root) {
        Elements elements;
        expect(bson_iter_init_from_data(&elements.current.at,
                                        reinterpret_cast<const std::uint8_t*>(root.document.data()),
                                        root.document.size()),
               "a document");
        return elements;
    }

    static Elements object(const Element& node) {
        Elements elements;
        expect(bson_iter_recurse(&node.at, &elements.current.at), "a document or array");
        return elements;
    }

    static Elements array(const Element& node) { return object(node); }
    /// Counting would take a pass of its own.
    static std::size_t size(const Elements& /*array*/) { return 0; }

    static std::string_view tag(Elements object, const char* key) {
        expect(bson_iter_find(&object.current.at, key), "a tag");
        return text(object.current);
    }

    template <class Visit> static void members(Elements& object, const Visit& visit) {
        for (const Element& member : object) {
            visit(std::string_view(bson_iter_key(&member.at), bson_iter_key_len(&member.at)),
                  member);
        }
    }
};

class BsonPrinter {
public:
    BsonPrinter() { bson_init(&levels_[0].document); }
    BsonPrinter(const BsonPrinter&) = delete;
    BsonPrinter& operator=(const BsonPrinter&) = delete;
    ~BsonPrinter() { bson_destroy(&levels_[0].document); }

    template <class T> std::string_view write(const T& value) {
        bson_t* const root = &levels_[0].document;
        bson_reinit(root);
        Writing<BsonPrinter>{*this}.write_fields(value);
        return {reinterpret_cast<const char*>(bson_get_data(root)), root->len};
    }

    void key(std::string_view name) { key_ = name; }
    void boolean(bool value) { append(bson_append_bool, value); }
    void real(double value) { append(bson_append_double, value); }
    void uint64(std::uint64_t value) { int64(static_cast<std::int64_t>(value)); }

    void int64(std::int64_t value) {
        std::in_range<std::int32_t>(value)
            ? append(bson_append_int32, static_cast<std::int32_t>(value))
            : append(bson_append_int64, value);
    }

    void text(std::string_view value) {
        append(bson_append_utf8, value.data(), static_cast<int>(value.size()));
    }

    void begin_array() { begin(bson_append_array_begin, true); }
    void begin_object() { begin(bson_append_document_begin, false); }
    void end_array(std::size_t /*count*/) { end(bson_append_array_end); }
    void end_object(std::size_t /*count*/) { end(bson_append_document_end); }

private:
    struct Level {
        bson_t document;
        std::uint32_t count = 0;
        bool is_array = false;
    };

    void append(auto function, auto... values) {
        if (open_->is_array) {
            const char* index = nullptr;
            const std::size_t size = bson_uint32_to_string(open_->count++, &index, digits_, 16);
            key_ = {index, size};
        }
        expect(function(&open_->document, key_.data(), static_cast<int>(key_.size()), values...),
               "room");
    }

    void begin(auto function, bool is_array) {
        append(function, &open_[1].document);
        ++open_;
        open_->count = 0;
        open_->is_array = is_array;
    }

    void end(auto function) {
        --open_;
        function(&open_->document, &open_[1].document);
    }

    /// More than any workload needs.
    Level levels_[16];
    Level* open_ = levels_;
    std::string_view key_;
    char digits_[16] = {};
};

} // namespace

void add_libbson(Baselines& baselines) {
    const Baseline baseline{.name = "hand-written libbson", .library = "bson"};
    add_reader<BsonParser, FormatTypes>(baselines, baseline);
    add_writer<BsonPrinter, FormatTypes>(baselines, baseline);
}

} // namespace jsonplug::bench
