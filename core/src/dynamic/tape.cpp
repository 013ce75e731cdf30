#include "dynamic/tape.hpp"

#include "dynamic/key_hash.hpp"
#include "text/numbers.hpp"
#include "text/untyped.hpp"
#include "types/scalars.hpp"

#include <jsonplug/detail/text_functions.hpp>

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

constexpr Word place_mask = (Word{1} << 45U) - 1;
constexpr std::size_t index_stride = 8;

std::size_t index_size(TapeNode value) noexcept {
    return value.kind() == node::object ? std::bit_ceil(value.count() + value.count() / 2)
                                        : (value.count() + index_stride - 1) / index_stride;
}

std::span<const Word> index_of(TapeNode value) noexcept {
    return std::span(value.words(), value.word_count()).last(index_size(value));
}

Word place_in(TapeNode parent, TapeNode child) noexcept {
    return static_cast<Word>(child.words() - parent.words());
}

TapeNode child_at(TapeNode parent, Word place) noexcept {
    return TapeNode(parent.words() + (place & place_mask));
}

/// The slot that has the key, or the empty one where it would go.
std::size_t find_slot(TapeNode object, std::span<const Word> slots, std::string_view key,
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
bool fill_key_index(TapeNode object, std::span<Word> slots) noexcept {
    std::ranges::fill(slots, 0);
    for (const TapeMember member : object.members()) {
        const std::uint64_t hash = key_hash(member.key.text());
        Word& slot = slots[find_slot(object, slots, member.key.text(), hash)];
        if (slot != 0) {
            return false;
        }
        slot = (hash & ~place_mask) | place_in(object, member.key);
    }
    return true;
}

void fill_element_index(TapeNode array, std::span<Word> places) noexcept {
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
    const Word* const end = array.next().words();
    const Word* element = array.first().words();
    while (element != end && TapeNode(element).word_count() == size) {
        element += size;
    }
    return element == end;
}

struct KeyHash {
    std::size_t operator()(std::string_view key) const { return key_hash(key); }
};

/// As in a Value, a key keeps its first place and takes its last value.
JSONPLUG_NOINLINE std::vector<TapeMember> distinct_members(TapeNode object) {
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
    std::span<const Word> resolve(TapeNode root) {
        copy(root);
        return {tape_.words, end_};
    }

private:
    void copy(TapeNode value) {
        const std::size_t place = end_;
        append(value.words(), value.is_container() ? 2 : value.word_count());
        if (value.kind() == node::array) {
            for (const TapeNode element : value.elements()) {
                copy(element);
            }
            close(place, node::array, value.count());
        } else if (value.has(node::repeats)) {
            copy_members(place, distinct_members(value));
        } else if (value.kind() == node::object) {
            copy_members(place, value.members());
        }
    }

    template <class Members> void copy_members(std::size_t place, const Members& members) {
        for (const TapeMember member : members) {
            copy(member.key);
            copy(member.value);
        }
        close(place, node::object, members.size());
    }

    void append(const Word* words, std::size_t count) {
        if (!reserve_tape(tape_, end_ + count)) {
            throw std::bad_alloc();
        }
        std::copy_n(words, count, tape_.words + end_);
        end_ += count;
    }

    void close(std::size_t place, unsigned kind, std::size_t count) {
        tape_.words[place] = node_head(kind, (end_ - place - 1) * sizeof(Word)) |
                             node_mark(TapeNode(tape_.words + place).mark());
        tape_.words[place + 1] = count;
        end_ = seal_node(tape_, place, true);
        if (end_ == 0) {
            throw std::bad_alloc();
        }
    }

    OwnedTape tape_;
    std::size_t end_ = 0;
};

/// Each part of the payload starts at a word.
Flaw append_node(Tape& tape, std::size_t& end, unsigned kind,
                 std::initializer_list<std::string_view> parts) noexcept {
    std::size_t size = 0;
    for (const std::string_view part : parts) {
        const std::size_t start = end + 1 + words_for(size);
        if (!reserve_tape(tape, start + words_for(part.size()))) {
            return Flaw::thrown;
        }
        part.copy(reinterpret_cast<char*>(tape.words + start), part.size());
        size = words_for(size) * sizeof(Word) + part.size();
    }
    tape.words[end] = node_head(kind, size);
    end += 1 + words_for(size);
    return Flaw::none;
}

std::string_view bytes_of(const auto& value) noexcept {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace

bool reserve_tape(Tape& tape, std::size_t words) noexcept {
    if (words <= tape.capacity) {
        return true;
    }
    const std::size_t capacity = std::max(words, 2 * tape.capacity);
    // Unlike `new`, this grows a large block without copying it.
    void* const block = capacity < SIZE_MAX / (2 * sizeof(Word))
                            ? std::realloc(tape.words, (capacity + Tape::padding) * sizeof(Word))
                            : nullptr;
    if (block != nullptr) {
        tape.words = static_cast<Word*>(block);
        tape.capacity = capacity;
    }
    return block != nullptr;
}

void release_tape(Tape& tape) noexcept {
    std::free(tape.words);
    tape = {};
}

std::size_t seal_node(Tape& tape, std::size_t place, bool unique) noexcept {
    TapeNode sealed(tape.words + place);
    const std::size_t end = place + sealed.word_count();
    if (sealed.has(node::repeats)) {
        tape.has_repeats = true;
        return unique ? 0 : end;
    }
    if (sealed.count() <= TapeNode::largest_unindexed) {
        return end;
    }
    if (sealed.kind() == node::array && is_uniform(sealed)) {
        tape.words[place] |= node::uniform;
        return end;
    }
    const std::size_t size = index_size(sealed);
    if (!reserve_tape(tape, end + size)) {
        return 0;
    }
    sealed = TapeNode(tape.words + place);
    if (sealed.kind() == node::array) {
        fill_element_index(sealed, {tape.words + end, size});
    } else if (!fill_key_index(sealed, {tape.words + end, size})) {
        tape.words[place] |= node::repeats;
        return seal_node(tape, place, unique);
    }
    tape.words[place] += node_head(node::indexed, size * sizeof(Word));
    return end + size;
}

Flaw append_item(Tape& tape, std::size_t& end, const Item& item, bool is_verbatim,
                 std::string& buffer) {
    const auto add = [&](unsigned kind, std::initializer_list<std::string_view> parts) {
        return append_node(tape, end, kind, parts);
    };
    if (item.kind == JSONPLUG_ITEM_UNTYPED) {
        std::string digits;
        const Item usual = usual_item(item.view(), digits);
        return usual.kind == JSONPLUG_ITEM_TEXT ? add(node::string, {usual.view()})
               : usual.kind == JSONPLUG_ITEM_BOOLEAN
                   ? add(usual.number != 0 ? node::true_value : node::false_value, {})
                   : append_item(tape, end, usual, is_verbatim, buffer);
    }
    if (item.is_number()) {
        const Number number = Number::of(item);
        if (item.is_decimal() || (is_verbatim && item.kind == JSONPLUG_ITEM_NUMBER &&
                                  (!number.is_integer() || number.text == "-0"))) {
            return is_number(item.view()) ? add(unsigned{node::number} | node::wide, {item.view()})
                                          : Flaw::unreadable;
        }
        if (char digits[longest_number]; number.form == Number::Form::big) {
            const Text text =
                item.kind == JSONPLUG_ITEM_INTEGER
                    ? Text(std::string_view(digits, format_integer({item.number, true}, digits)))
                    : Text(item.view());
            return is_number(text) ? add(node::big_integer, {text}) : Flaw::unreadable;
        }
        if (number.is_integer()) {
            const bool is_large = number.form == Number::Form::natural && number.bits > INT64_MAX;
            return add(is_large
                           ? node::uint64
                           : unsigned{node::int64} | (item.is_wide() ? unsigned{node::wide} : 0),
                       {bytes_of(number.bits)});
        }
        const double real = number.to_double();
        return !std::isfinite(real) && !item.is_real() ? Flaw::unfit_number
               : is_long_real(number)                  ? add(node::number, {number.text})
                                                       : add(node::real, {bytes_of(real)});
    }
    const Item own =
        item.kind == JSONPLUG_ITEM_TIME_TEXT ? Item::time(parse_date_time(item.view())) : item;
    const Text text = spell(own, buffer);
    return !text.exists()
               ? Flaw::unreadable
               : add(own.meaning() - JSONPLUG_FORM_BYTES + node::bytes,
                     {bytes_of(Word{text.size}), text,
                      own.kind == JSONPLUG_ITEM_TIME ? bytes_of(own.instant) : own.view()});
}

Flaw append_foreign(Tape& tape, std::size_t& end, std::string_view name, Word format_id,
                    std::string_view own_bytes) {
    return append_node(tape, end, node::foreign,
                       {bytes_of(Word{name.size()}), name, bytes_of(format_id), own_bytes});
}

bool resolve_repeats(Tape& tape) noexcept {
    if (!std::exchange(tape.has_repeats, false)) {
        return true;
    }
    try {
        Resolver resolver;
        const auto resolved = resolver.resolve(TapeNode(tape.words));
        if (!reserve_tape(tape, resolved.size())) {
            return false;
        }
        std::ranges::copy(resolved, tape.words);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

std::optional<TapeNode> find_member(TapeNode object, std::string_view key) noexcept {
    if (object.has(node::indexed)) {
        const auto slots = index_of(object);
        const Word slot = slots[find_slot(object, slots, key, key_hash(key))];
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
    if (array.has(node::uniform)) {
        return TapeNode(element.words() + index * element.word_count());
    }
    if (array.has(node::indexed)) {
        element = child_at(array, index_of(array)[index / index_stride]);
        index %= index_stride;
    }
    for (; index > 0; --index) {
        element = element.next();
    }
    return element;
}

} // namespace jsonplug::detail
