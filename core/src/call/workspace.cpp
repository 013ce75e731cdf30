#include "call/workspace.hpp"

#include "text/non_finite.hpp"
#include "types/equality.hpp"
#include "types/exceptions.hpp"
#include "types/map_keys.hpp"
#include "types/registry.hpp"
#include "types/scalars.hpp"
#include "json/output.hpp"
#include "json/reading.hpp"
#include "json/writing.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

// The services of a call. Those for faults are in findings.cpp and blame.cpp.
namespace jsonplug::detail {
namespace {

/// Its pages cost nothing until they are used.
constexpr std::size_t arena_size = std::size_t{512} << 10U;

} // namespace

Workspace::Workspace() : arena_block_(std::make_unique_for_overwrite<char[]>(arena_size)) {
    arena = {arena_block_.get(), arena_block_.get() + arena_size};
    call = this;
}

Workspace::~Workspace() {
    release_tape(tape);
}

/// Some parsers send infinity for 1e999. In JSON only the pass that explains can meet a true one.
bool Workspace::is_overflow(const Item& item) const noexcept {
    return is_non_finite(item) && is_json && subject_ == nullptr;
}

Judgement Workspace::store(const Node& node, const Item& item, void* object) noexcept {
    if (is_overflow(item)) {
        return {Flaw::unfit_number};
    }
    Judgement judgement{Flaw::thrown};
    guarded(*this, [&] { judgement = store_scalar(node, item, object, *this); });
    return judgement;
}

bool Workspace::is_whole(const Item& item, Integer& value) noexcept {
    const std::optional<Integer> whole =
        item.is_number() ? whole_number(Number::of(item), *this) : std::nullopt;
    value = whole.value_or(Integer{});
    return whole.has_value();
}

bool Workspace::is_same(const Item& a, const Item& b) noexcept {
    needs_second_pass = true;
    return is_same_scalar(a, b);
}

bool Workspace::are_equal(const Node& node, const void* a, const void* b) noexcept {
    const bool is_equal = guarded(*this, [&] { return detail::are_equal(node, a, b, *this); });
    // Writing the value will meet the same exception, at its place.
    exception = nullptr;
    return is_equal;
}

bool Workspace::takes_key(const Node& key, Text text) noexcept {
    return guarded(*this, [&] { return admits_text(key, text); });
}

Text Workspace::format(const Node& node, const void* object) noexcept {
    return guarded(*this, [&] {
        const std::size_t size = node.text.format(object, spelt_.data(), spelt_.size());
        if (size != SIZE_MAX && size + text_padding > spelt_.size()) {
            spelt_.resize(size + text_padding);
            node.text.format(object, spelt_.data(), size);
        }
        return size != SIZE_MAX ? Text(spelt_.data(), size) : Text();
    });
}

Text Workspace::spell(const Item& item) noexcept {
    const Text text = guarded(*this, [&] { return detail::spell(item, spelt_); });
    if (!text.exists()) {
        drop_refusal();
    }
    return text;
}

const Node* Workspace::converter_of(const Node& proxy) noexcept {
    return guarded(*this, [&] { return &detail::converter_of(proxy); });
}

const Node* Workspace::byte_node() noexcept {
    return guarded(*this, [] { return &type_of<std::uint8_t>().descriptor(); });
}

bool Workspace::drop_refusal() noexcept {
    return detail::drop_refusal(*this);
}

bool Workspace::reserve(Tape& target, std::size_t words) noexcept {
    return reserve_tape(target, words);
}

std::size_t Workspace::seal(Tape& target, std::size_t place, bool unique) noexcept {
    return seal_node(target, place, unique);
}

Flaw Workspace::append(Tape& target, std::size_t& end, const Item& item, Text own_bytes) noexcept {
    if (is_overflow(item) || (makes_raw_json && is_non_finite(item))) {
        return Flaw::unfit_number;
    }
    Flaw flaw = Flaw::thrown;
    guarded(*this, [&] {
        flaw = own_bytes.exists() ? append_foreign(target, end, item.view(), format_id, own_bytes)
                                  : append_item(target, end,
                                                has_spelt_numbers && item.is_decimal()
                                                    ? Item::spelt_number(item.view())
                                                    : item,
                                                is_verbatim, spelt_);
    });
    return flaw;
}

bool Workspace::is_raw_json(Text json, std::uint32_t room) noexcept {
    return guarded(*this, [&] { return scan_json(json, room, nullptr, unescaped, non_finite); });
}

bool Workspace::put_on_tape(Text json, std::uint32_t room) noexcept {
    std::swap<Tape>(tape, raw_builder_.tape);
    raw_builder_.start(room);
    const EventSink sink(raw_builder_.sink());
    const bool is_complete =
        guarded(*this, [&] { return scan_json(json, room, &sink, unescaped); });
    std::swap<Tape>(tape, raw_builder_.tape);
    if (raw_builder_.state() == TapeBuilder::State::no_memory) {
        fail_in_backend(nullptr);
    }
    return is_complete;
}

Text Workspace::json_of_tape() noexcept {
    const View root{TapeNode(tape.words)};
    const bool is_complete = guarded(*this, [&] {
        StringOutput text(json_, *this);
        output = &text;
        return write_json_text(type_of<View>().descriptor(), &root, *this, TextLayout::compact);
    });
    output = nullptr;
    return is_complete ? Text(json_) : Text();
}

} // namespace jsonplug::detail
