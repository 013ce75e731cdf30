#include "backend/sorting.hpp"

#include "dynamic/event_writing.hpp"
#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/scalars.hpp"
#include "json/canonical.hpp"

namespace jsonplug::detail {
namespace {

/// Copies a tape in another order. Its functions return the end of the copy, or null to stop.
class Sorter {
public:
    Sorter(Workspace& call, bool is_canonical) : call_(&call), is_canonical_(is_canonical) {}

    Word* copy(TapeNode value, Word* out) {
        if (!value.is_container()) {
            return is_canonical_ ? copy_canonical(value, out)
                                 : std::copy_n(value.words(), value.word_count(), out);
        }
        Word* const end = value.kind() == node::object ? copy_members(value, out + 2)
                                                       : copy_elements(value, out + 2);
        if (end != nullptr) {
            out[0] = node_head(value.kind(), static_cast<std::size_t>(end - out - 1) * sizeof *out);
            out[1] = value.count();
        }
        return end;
    }

private:
    Word* copy_elements(TapeNode value, Word* out) {
        std::size_t index = 0;
        for (const TapeNode element : value.elements()) {
            out = copy(element, out);
            if (out == nullptr) {
                call_->add_step(index);
                break;
            }
            ++index;
        }
        return out;
    }

    Word* copy_canonical(TapeNode value, Word* out) {
        const Item item = value.item();
        if (item.kind != JSONPLUG_ITEM_NUMBER) {
            return is_canonical(item) ? std::copy_n(value.words(), value.word_count(), out)
                                      : nullptr;
        }
        const double real = Number::of(item).to_double();
        if (!std::isfinite(real) || is_long_real(Number::of(item))) {
            call_->refuse({ErrorCode::out_of_range,
                           "canonical JSON holds only numbers that fit a double, found " +
                               described_number(item.view()) + "; write it as a string"});
            return nullptr;
        }
        if (is_integer_text(item.view()) &&
            !is_canonical(number_for_format(Item::spelt_number(item.view()), false))) {
            return nullptr;
        }
        out[0] = node_head(node::real, sizeof real);
        out[1] = std::bit_cast<Word>(real);
        return out + 2;
    }

    bool is_canonical(const Item& item) {
        const bool is_big = item.kind == JSONPLUG_ITEM_BIG_INTEGER;
        KeyDigits buffer;
        const std::string_view digits = is_big ? item.view() : buffer.of(item);
        // Past that limit, only what canonical text itself has for a double keeps its digits.
        if ((!is_big &&
             (item.kind != JSONPLUG_ITEM_INTEGER || item.number <= largest_canonical_integer)) ||
            (digits.size() < longest_number &&
             canonical_number(Number::of(item).to_double()) == digits)) {
            return true;
        }
        call_->refuse({ErrorCode::out_of_range,
                       "canonical JSON holds integers only from -2^53 to 2^53, found " +
                           described_number(digits) + "; write it as a string"});
        return false;
    }

    Word* copy_members(TapeNode object, Word* out) {
        const std::size_t first = keys_.size();
        for (const TapeMember member : object.members()) {
            keys_.push_back(member.key);
        }
        std::sort(keys_.begin() + static_cast<std::ptrdiff_t>(first), keys_.end(),
                  [this](TapeNode a, TapeNode b) {
                      return is_canonical_
                                 ? precedes_in_utf16(a.text(), b.text())
                                 : std::pair(a.text(), a.words()) < std::pair(b.text(), b.words());
                  });
        for (std::size_t index = first; index < keys_.size(); ++index) {
            const TapeNode key = keys_[index];
            if (is_canonical_ && index > first && key.text() == keys_[index - 1].text()) {
                call_->refuse({ErrorCode::repeated_key, "canonical JSON has each key once, found " +
                                                            in_quotes(key.text()) + " again"});
                return nullptr;
            }
            out = copy(key.next(), std::copy_n(key.words(), key.word_count(), out));
            if (out == nullptr) {
                call_->add_step(key.text());
                return nullptr;
            }
        }
        keys_.resize(first);
        return out;
    }

    Workspace* call_;
    bool is_canonical_;
    /// Those of all open objects.
    std::vector<TapeNode> keys_;
};

} // namespace

bool put_sorted(const Node& type, const void* object, Workspace& call, bool is_canonical) {
    TapeBuilder& builder = call.builder;
    builder.start(call.max_depth);
    // Only canonical text takes raw JSON apart.
    if (!send_object(type, object, call, EventSink(builder.sink()),
                     is_canonical ? &TapeBuilder::more_events : nullptr)) {
        return false;
    }
    return reserve_tape(call.tape, builder.root().word_count()) &&
           Sorter(call, is_canonical).copy(builder.root(), call.tape.words) != nullptr;
}

} // namespace jsonplug::detail
