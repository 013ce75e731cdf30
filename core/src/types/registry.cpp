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
        for (const Entry* node = buckets_[hash % bucket_count].load(std::memory_order_acquire);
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
        auto* node = new Entry{hash, key, item, bucket.load(std::memory_order_acquire)};
        while (!bucket.compare_exchange_weak(node->next, node, std::memory_order_acq_rel)) {
        }
    }

private:
    struct Entry {
        std::size_t hash;
        std::type_index key;
        const Item* item;
        const Entry* next;
    };
    static constexpr std::size_t bucket_count = 1024;

    std::array<std::atomic<const Entry*>, bucket_count> buckets_{};
};

struct Registered : TypePlan {
    std::shared_ptr<const void> owner;
};

constinit AppendOnlyTable<Node> types;
constinit AppendOnlyTable<Node> converters;
constinit std::atomic<bool> has_converter_for_raw{false};

} // namespace

void register_type(const TypePlan& type) {
    if (const std::type_info* id = type.id; id != nullptr && types.find(*id, true) == nullptr) {
        types.add(*id, &type);
    }
}

void add_converter(std::type_index type, const Node& stand_in, const ProxyFunctions& functions,
                   std::shared_ptr<const void> converter) {
    keep_loaded(type.name());
    auto proxy = std::make_unique<Registered>();
    proxy->kind = Kind::proxy;
    proxy->read_op = proxy->write_op = Op::proxy;
    proxy->inner = &stand_in;
    proxy->proxy = functions;
    proxy->converter = converter.get();
    proxy->owner = std::move(converter);
    if (stand_in.holds_raw) {
        has_converter_for_raw = true;
    }
    converters.add(type, proxy.get());
    [[maybe_unused]] const auto* now_the_tables = proxy.release();
}

const void* converter_in(const Node& proxy) noexcept {
    return proxy.converter;
}

const Node* find_converter(const Node& type) noexcept {
    return converters.find(*plan_of(type).id);
}

const Node& converter_of(const Node& type) {
    if (const Node* converter = find_converter(type)) {
        return *converter;
    }
    throw ConversionError("no converter is registered for " + std::string(type.name) +
                              "; call jsonplug::register_converter first",
                          ErrorCode::config);
}

bool may_hold_raw(const Node& type) noexcept {
    return type.holds_raw || (plan_of(type).holds_late_bound &&
                              has_converter_for_raw.load(std::memory_order_relaxed));
}

} // namespace detail

std::optional<Type> find_type(std::type_index type) noexcept {
    const codec::Node* found = detail::types.find(type);
    return found == nullptr ? std::nullopt : std::optional(Type(*found));
}

bool Type::has_same_identity(Type other) const noexcept {
    const std::type_info* id = detail::plan_of(*descriptor_).id;
    const std::type_info* other_id = detail::plan_of(*other.descriptor_).id;
    return id != nullptr && other_id != nullptr && id->name() == other_id->name();
}

std::string_view Type::name() const noexcept {
    return descriptor_->name;
}

} // namespace jsonplug
