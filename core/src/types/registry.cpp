#include "types/registry.hpp"

#include <jsonplug/detail/uses.hpp>

#include <mutex>

namespace jsonplug {
namespace detail {
namespace {

/// Entries are only ever pushed onto the front of a bucket and are never freed, so a reader needs
/// nothing but one acquiring load. A newer entry hides an older one.
template <class Item> class AppendOnlyTable {
public:
    const Item* find(std::type_index key) const noexcept {
        const std::size_t hash = key.hash_code();
        for (const Node* node = buckets_[hash % bucket_count].load(std::memory_order_acquire);
             node != nullptr; node = node->next) {
            if (node->hash == hash && node->key == key) {
                return node->item;
            }
        }
        return nullptr;
    }

    void add(std::type_index key, const Item* item) {
        const std::size_t hash = key.hash_code();
        auto& bucket = buckets_[hash % bucket_count];
        auto* node = new Node{hash, key, item, bucket.load(std::memory_order_acquire)};
        while (!bucket.compare_exchange_weak(node->next, node, std::memory_order_acq_rel)) {
        }
    }

private:
    struct Node {
        std::size_t hash;
        std::type_index key;
        const Item* item;
        const Node* next;
    };
    static constexpr std::size_t bucket_count = 1024;

    std::array<std::atomic<const Node*>, bucket_count> buckets_{};
};

constinit AppendOnlyTable<TypeInfo> types;
constinit AppendOnlyTable<RunTimeConverter> converters;

} // namespace

void register_type(const TypeInfo& type) {
    if (const std::type_info* id = type.details->id; id != nullptr && types.find(*id) == nullptr) {
        types.add(*id, &type);
    }
}

RunTimeConverter::~RunTimeConverter() = default;

void add_converter(std::type_index type, std::unique_ptr<const RunTimeConverter> converter) {
    converters.add(type, converter.get());
    [[maybe_unused]] const auto* now_the_tables = converter.release();
}

const RunTimeConverter& converter_of(const jsonplug_type& type) {
    const TypeDetails& details = details_of(type);
    if (const RunTimeConverter* converter = converters.find(*details.id)) {
        return *converter;
    }
    throw ConversionError("no converter is registered for " + std::string(details.name) +
                              "; call jsonplug::register_converter first",
                          ErrorCode::config);
}

Error one_way_error(const jsonplug_type& type, Use use) {
    return {ErrorCode::config, std::string(details_of(type).name) +
                                   (use == Use::write ? " cannot be written" : " cannot be read")};
}

} // namespace detail

std::optional<Type> find_type(std::type_index type) noexcept {
    const detail::TypeInfo* found = detail::types.find(type);
    return found == nullptr ? std::nullopt : std::optional(Type(*found));
}

std::string_view Type::name() const noexcept {
    return detail::details_of(*descriptor_).name;
}

} // namespace jsonplug
