#include "dynamic/tape.hpp"

#include "dynamic/key_hash.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

// An index is the last words of its node, and counts places from the node's head.
// - An object's is an open-addressed table. A slot has a key's place under the top of its hash.
// - An array's has the place of every eighth element.
namespace jsonplug::detail {
namespace {

constexpr jsonplug_word place_mask = (jsonplug_word{1} << 45U) - 1;
constexpr std::size_t index_stride = 8;

std::size_t index_size(TapeNode node) noexcept {
    return node.kind() == JSONPLUG_NODE_OBJECT ? std::bit_ceil(node.count() + node.count() / 2)
                                               : (node.count() + index_stride - 1) / index_stride;
}

std::span<const jsonplug_word> index_of(TapeNode node) noexcept {
    return std::span(node.words(), node.word_count()).last(index_size(node));
}

jsonplug_word place_in(TapeNode parent, TapeNode child) noexcept {
    return static_cast<jsonplug_word>(child.words() - parent.words());
}

TapeNode child_at(TapeNode parent, jsonplug_word place) noexcept {
    return TapeNode(parent.words() + (place & place_mask));
}

/// The slot that has the key, or the empty one where it would go.
std::size_t find_slot(TapeNode object, std::span<const jsonplug_word> slots, std::string_view key,
                      std::uint64_t hash) noexcept {
    const std::size_t mask = slots.size() - 1;
    std::size_t slot = hash & mask;
    while (slots[slot] != 0 &&
           ((slots[slot] ^ hash) > place_mask || child_at(object, slots[slot]).text() != key)) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

/// False if a key comes twice.
bool fill_key_index(TapeNode object, std::span<jsonplug_word> slots) noexcept {
    std::ranges::fill(slots, 0);
    for (const TapeMember member : object.members()) {
        const std::uint64_t hash = key_hash(member.key.text());
        jsonplug_word& slot = slots[find_slot(object, slots, member.key.text(), hash)];
        if (slot != 0) {
            return false;
        }
        slot = (hash & ~place_mask) | place_in(object, member.key);
    }
    return true;
}

void fill_element_index(TapeNode array, std::span<jsonplug_word> places) noexcept {
    std::size_t index = 0;
    for (const TapeNode element : array.elements()) {
        if (index % index_stride == 0) {
            places[index / index_stride] = place_in(array, element);
        }
        ++index;
    }
}

/// Unlike a walk from sibling to sibling, none of these loads waits for another.
bool is_uniform(TapeNode array) noexcept {
    const std::size_t size = array.first().word_count();
    const jsonplug_word* const end = array.next().words();
    const jsonplug_word* element = array.first().words();
    while (element != end && TapeNode(element).word_count() == size) {
        element += size;
    }
    return element == end;
}

struct KeyHash {
    std::size_t operator()(std::string_view key) const { return key_hash(key); }
};

/// As in a Value, a key keeps its first place and takes its last value.
[[gnu::noinline]] std::vector<TapeMember> distinct_members(TapeNode object) {
    std::vector<TapeMember> kept;
    std::unordered_map<std::string_view, std::size_t, KeyHash> numbers;
    for (const TapeMember member : object.members()) {
        const auto [entry, is_new] = numbers.try_emplace(member.key.text(), kept.size());
        if (is_new) {
            kept.push_back(member);
        } else {
            kept[entry->second].value = member.value;
        }
    }
    return kept;
}

/// Copies a value without its repeated keys. Doing this in each object as it ends would move a
/// deep value once for every level above it.
class Resolver {
public:
    /// Throws std::bad_alloc.
    std::span<const jsonplug_word> resolve(TapeNode root) {
        copy(root);
        return {tape_.words, end_};
    }

private:
    void copy(TapeNode node) {
        const std::size_t place = end_;
        append(node.words(), node.is_container() ? 2 : node.word_count());
        if (node.kind() == JSONPLUG_NODE_ARRAY) {
            for (const TapeNode element : node.elements()) {
                copy(element);
            }
            close(place, JSONPLUG_NODE_ARRAY, node.count());
        } else if (node.has(JSONPLUG_NODE_REPEATS)) {
            copy_members(place, distinct_members(node));
        } else if (node.kind() == JSONPLUG_NODE_OBJECT) {
            copy_members(place, node.members());
        }
    }

    template <class Members> void copy_members(std::size_t place, const Members& members) {
        for (const TapeMember member : members) {
            copy(member.key);
            copy(member.value);
        }
        close(place, JSONPLUG_NODE_OBJECT, members.size());
    }

    void append(const jsonplug_word* words, std::size_t count) {
        if (!reserve_tape(&tape_, end_ + count)) {
            throw std::bad_alloc();
        }
        std::copy_n(words, count, tape_.words + end_);
        end_ += count;
    }

    void close(std::size_t place, unsigned kind, std::size_t count) {
        tape_.words[place] = node_head(kind, (end_ - place - 1) * sizeof(jsonplug_word));
        tape_.words[place + 1] = count;
        end_ = seal_node(&tape_, place, true);
        if (end_ == 0) {
            throw std::bad_alloc();
        }
    }

    OwnedTape tape_;
    std::size_t end_ = 0;
};

} // namespace

bool reserve_tape(jsonplug_tape* tape, std::size_t words) noexcept {
    if (words <= tape->capacity) {
        return true;
    }
    const std::size_t capacity = std::max(words, 2 * tape->capacity);
    // Unlike `new`, this grows a large block without copying it.
    void* const block =
        capacity < SIZE_MAX / (2 * sizeof(jsonplug_word))
            ? std::realloc(tape->words, (capacity + JSONPLUG_TAPE_PADDING) * sizeof(jsonplug_word))
            : nullptr;
    if (block != nullptr) {
        tape->words = static_cast<jsonplug_word*>(block);
        tape->capacity = capacity;
    }
    return block != nullptr;
}

void release_tape(jsonplug_tape* tape) noexcept {
    std::free(tape->words);
    *tape = {};
}

std::size_t seal_node(jsonplug_tape* tape, std::size_t node, bool unique) noexcept {
    TapeNode sealed(tape->words + node);
    const std::size_t end = node + sealed.word_count();
    if (sealed.has(JSONPLUG_NODE_REPEATS)) {
        tape->has_repeats = true;
        return unique ? 0 : end;
    }
    if (sealed.count() <= JSONPLUG_TAPE_LARGE) {
        return end;
    }
    if (sealed.kind() == JSONPLUG_NODE_ARRAY && is_uniform(sealed)) {
        tape->words[node] |= uniform_flag;
        return end;
    }
    const std::size_t size = index_size(sealed);
    if (!reserve_tape(tape, end + size)) {
        return 0;
    }
    sealed = TapeNode(tape->words + node);
    if (sealed.kind() == JSONPLUG_NODE_ARRAY) {
        fill_element_index(sealed, {tape->words + end, size});
    } else if (!fill_key_index(sealed, {tape->words + end, size})) {
        tape->words[node] |= JSONPLUG_NODE_REPEATS;
        return seal_node(tape, node, unique);
    }
    tape->words[node] += node_head(indexed_flag, size * sizeof(jsonplug_word));
    return end + size;
}

bool resolve_repeats(jsonplug_tape& tape) noexcept {
    if (!std::exchange(tape.has_repeats, false)) {
        return true;
    }
    try {
        Resolver resolver;
        const auto resolved = resolver.resolve(TapeNode(tape.words));
        if (!reserve_tape(&tape, resolved.size())) {
            return false;
        }
        std::ranges::copy(resolved, tape.words);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

std::optional<TapeNode> find_member(TapeNode object, std::string_view key) noexcept {
    if (object.has(indexed_flag)) {
        const auto slots = index_of(object);
        const jsonplug_word slot = slots[find_slot(object, slots, key, key_hash(key))];
        return slot == 0 ? std::nullopt : std::optional(child_at(object, slot).next());
    }
    for (const TapeMember member : object.members()) {
        if (member.key.text() == key) {
            return member.value;
        }
    }
    return std::nullopt;
}

TapeNode element_at(TapeNode array, std::size_t index) noexcept {
    TapeNode element = array.first();
    if (array.has(uniform_flag)) {
        return TapeNode(element.words() + index * element.word_count());
    }
    if (array.has(indexed_flag)) {
        element = child_at(array, index_of(array)[index / index_stride]);
        index %= index_stride;
    }
    for (; index > 0; --index) {
        element = element.next();
    }
    return element;
}

} // namespace jsonplug::detail
