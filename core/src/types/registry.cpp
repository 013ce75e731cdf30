#include "types/registry.hpp"

#include "platform/keep_loaded.hpp"

#include <jsonplug/error.hpp>
#include <jsonplug/type.hpp>

namespace jsonplug {
namespace detail {
namespace {

/// Entries are only ever pushed onto the front of a bucket and are never freed, so a reader needs
/// nothing but one acquiring load. A newer entry hides an older one.
template <class Item> class AppendOnlyTable {
public:
    /// Two libraries may each have a type of one name, which a type_index does not tell apart.
    /// The address of the name does, so an entry with that address goes first.
    const Item* find(std::type_index key, bool only_exact = false) const noexcept {
        const std::size_t hash = key.hash_code();
        const Item* namesake = nullptr;
        for (const Node* node = buckets_[hash % bucket_count].load(std::memory_order_acquire);
             node != nullptr; node = node->next) {
            if (node->key.name() == key.name()) {
                return node->item;
            }
            if (namesake == nullptr && node->hash == hash && node->key == key) {
                namesake = node->item;
            }
        }
        return only_exact ? nullptr : namesake;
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
    if (const std::type_info* id = type.details->id;
        id != nullptr && types.find(*id, true) == nullptr) {
        types.add(*id, &type);
    }
}

RunTimeConverter::~RunTimeConverter() = default;

void add_converter(std::type_index type, std::unique_ptr<const RunTimeConverter> converter) {
    keep_loaded(type.name());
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

} // namespace detail

std::optional<Type> find_type(std::type_index type) noexcept {
    const detail::TypeInfo* found = detail::types.find(type);
    return found == nullptr ? std::nullopt : std::optional(Type(*found));
}

bool Type::has_same_identity(Type other) const noexcept {
    const std::type_info* id = detail::details_of(*descriptor_).id;
    const std::type_info* other_id = detail::details_of(*other.descriptor_).id;
    return id != nullptr && other_id != nullptr && id->name() == other_id->name();
}

std::string_view Type::name() const noexcept {
    return detail::details_of(*descriptor_).name;
}

} // namespace jsonplug
