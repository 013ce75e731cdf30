#include "baselines/reading.hpp"
#include "formats/libraries.hpp"

#include <msgpack.hpp>

namespace jsonplug::bench {
namespace {

template <class T>
concept Struct = std::is_aggregate_v<T> && std::is_class_v<T> && !is_array<T>;

template <class T, std::size_t Index>
constexpr auto key_bytes = [] {
    std::array<char, key_of<T, Index>.size() + 1> bytes{};
    key_of<T, Index>.copy(bytes.data(), bytes.size());
    return bytes;
}();

template <class T, std::size_t Index> constexpr const char* key = key_bytes<T, Index>.data();

/// What MSGPACK_DEFINE_MAP expands to, without touching the struct. `first` are further entries.
template <class T> auto map_of(T& record, auto&... first) {
    using Plain = std::remove_const_t<T>;
    const auto entry = [&]<std::size_t Place>() -> auto& {
        if constexpr (Place % 2 == 0) {
            return key<Plain, Place / 2>;
        } else {
            return boost::pfr::get<Place / 2>(record);
        }
    };
    return [&]<std::size_t... Place>(std::index_sequence<Place...>) {
        return msgpack::type::make_define_map(first..., entry.template operator()<Place>()...);
    }(std::make_index_sequence<2 * field_count<Plain>>());
}

} // namespace
} // namespace jsonplug::bench

namespace msgpack {
MSGPACK_API_VERSION_NAMESPACE(MSGPACK_DEFAULT_API_NS) {
    namespace adaptor {

    namespace bench = jsonplug::bench;

    template <class T> struct convert<T, std::enable_if_t<bench::Struct<T>>> {
        const msgpack::object& operator()(const msgpack::object& map, T& out) const {
            bench::map_of(out).msgpack_unpack(map);
            return map; // NOLINT(bugprone-return-const-ref-from-parameter): the library asks it
        }
    };

    template <class T> struct pack<T, std::enable_if_t<bench::Struct<T>>> {
        template <class Stream>
        packer<Stream>& operator()(packer<Stream>& out, const T& record) const {
            bench::map_of(record).msgpack_pack(out);
            return out;
        }
    };

    template <> struct convert<bench::Event> {
        const msgpack::object& operator()(const msgpack::object& map, bench::Event& out) const {
            // Both writers put the tag first.
            bench::expect(map.type == type::MAP && map.via.map.size != 0, "a tag");
            const auto tag = map.via.map.ptr->val.as<std::string_view>();
            bench::any_index<std::variant_size_v<bench::Event>>([&](auto index) {
                return tag == bench::event_names[index] &&
                       (map.convert(out.emplace<index>()), true);
            });
            return map; // NOLINT(bugprone-return-const-ref-from-parameter): the library asks it
        }
    };

    template <> struct pack<bench::Event> {
        template <class Stream>
        packer<Stream>& operator()(packer<Stream>& out, const bench::Event& event) const {
            const char* const tag = bench::event_names[event.index()];
            std::visit(
                [&](const auto& record) {
                    bench::map_of(record, bench::event_tag, tag).msgpack_pack(out);
                },
                event);
            return out;
        }
    };

    } // namespace adaptor
}
} // namespace msgpack

namespace jsonplug::bench {
namespace {

/// The zone is reused, and strings in it point into the input.
class MsgpackParser {
public:
    template <class T> void read(const std::string& document, T& out) {
        zone_.clear();
        const auto by_reference = [](msgpack::type::object_type, std::size_t, void*) {
            return true;
        };
        msgpack::unpack(zone_, document.data(), document.size(), +by_reference).convert(out);
    }

private:
    msgpack::zone zone_{std::size_t{8} << 20U};
};

class MsgpackPrinter {
public:
    template <class T> std::string_view write(const T& value) {
        buffer_.clear();
        msgpack::pack(buffer_, value);
        return {buffer_.data(), buffer_.size()};
    }

private:
    msgpack::sbuffer buffer_;
};

} // namespace

void add_msgpack_cxx(Baselines& baselines) {
    const Baseline baseline{.name = "msgpack-cxx's typed maps", .library = "msgpack"};
    add_reader<MsgpackParser, FormatTypes>(baselines, baseline);
    add_writer<MsgpackPrinter, FormatTypes>(baselines, baseline);
}

void scan_with_msgpack_cxx(std::string_view document) {
    msgpack::null_visitor nothing;
    expect(msgpack::parse(document.data(), document.size(), nothing), "MessagePack");
}

} // namespace jsonplug::bench
