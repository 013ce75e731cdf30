// A whole format plugin, for a made-up format. Each item is a letter and a big-endian number of
// eight bytes. After a string's size come its bytes.
#include <jsonplug/sdk/format.hpp>

namespace simple {

namespace format = jsonplug::sdk::format;
using format::Item;

struct Decoder : format::Decoder {
    template <class Take> JSONPLUG_ALWAYS_INLINE At read(At at, Take take) {
        if (left(at) < 9) {
            return take(Item::cut_off(), at);
        }
        const auto number = format::load<std::uint64_t>(at + 1);
        const At after = at + 9;
        // A size or a count is only the sender's claim.
        const bool fits = number <= left(after);
        switch (*at) {
        case 'n':
            return take(Item::null(), after);
        case 'b':
            return take(Item::boolean(number != 0), after);
        case 'u':
            return take(Item::integer(number), after);
        case 'i':
            return take(Item::signed_integer(static_cast<std::int64_t>(number)), after);
        case 'd':
            return take(Item::double_real(std::bit_cast<double>(number)), after);
        case 's':
            return fits ? take(Item::string({after, number}), after + number)
                        : take(Item::cut_off(), at);
        case '[':
            return take(fits ? Item::array(number) : Item::cut_off(), after);
        case '{':
            return take(fits ? Item::object(number) : Item::cut_off(), after);
        default:
            return take(Item::fault("no item starts with this letter"), at);
        }
    }
};

struct Encoder : format::Encoder {
    JSONPLUG_ALWAYS_INLINE char* write(char* out, const Item& item) {
        const auto head = [&](char letter, std::uint64_t number) {
            *out = letter;
            return format::put(out + 1, number);
        };
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            return head('n', 0);
        case JSONPLUG_ITEM_BOOLEAN:
            return head('b', item.number);
        case JSONPLUG_ITEM_INTEGER:
            return head(item.is_negative() ? 'i' : 'u', item.bits());
        case JSONPLUG_ITEM_FLOAT:
        case JSONPLUG_ITEM_DOUBLE:
            return head('d', std::bit_cast<std::uint64_t>(item.real));
        case JSONPLUG_ITEM_TEXT:
            return format::put(head('s', item.text.size), item.view());
        case JSONPLUG_ITEM_BEGIN_ARRAY:
            return head('[', item.number);
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            return head('{', item.number);
        case JSONPLUG_ITEM_END:
            return out;
        default:
            return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE, "this format's integers have 64 bits");
        }
    }
};

struct Format {
    using Decoder = simple::Decoder;
    using Encoder = simple::Encoder;

    static constexpr std::array media_types{"application/x-simple"};
    static constexpr std::array extensions{"simple"};

    static std::string library_version() { return "1.0"; }
};

} // namespace simple

JSONPLUG_EXPORT_FORMAT("simple", simple::Format);
