#include "json/writing.hpp"

#include "text/non_finite.hpp"
#include "text/utf8.hpp"
#include "json/canonical.hpp"
#include "json/short_text.hpp"

#include <jsonplug/codec/writer.hpp>

namespace jsonplug::detail {
namespace {

constexpr std::size_t block_size = ByteBlock::size;
/// Room for a block of nothing but long escapes, and for the stores that run past their end.
constexpr std::size_t room_per_block = 8 * block_size;

/// Writes the first `count` bytes at `in`, where two blocks can be read. Each clean run goes out
/// as a whole block, and what follows overwrites the excess.
inline char* write_block(const char* in, std::size_t count, char* out,
                         std::uint32_t& non_ascii) noexcept {
    const ByteBlock block(in);
    non_ascii |= block.non_ascii();
    block.store(out);
    std::size_t done = 0;
    for (std::uint32_t special = block.needing_escape() & ((1U << count) - 1); special != 0;
         special &= special - 1) {
        const auto at = static_cast<std::size_t>(std::countr_zero(special));
        out = write_escape(out + (at - done), in[at]);
        done = at + 1;
        ByteBlock(in + done).store(out);
    }
    return out + (count - done);
}

/// The scalars of a JsonSink, on any processor.
class Spelling {
public:
    Spelling(Call& call, bool is_canonical) noexcept
        : output_(*call.output), is_canonical_(is_canonical), non_finite_(call.non_finite),
          replaces_invalid_text_(call.replaces_invalid_text) {}

    Output& output() noexcept { return output_; }

    static char* integer(char* out, Integer value) noexcept { return format_integer(value, out); }

    template <class Real> JSONPLUG_NOINLINE char* real(char* out, Real value) {
        if (!std::isfinite(value)) {
            return non_finite(out, value);
        }
        return is_canonical_ ? output_.append(out, canonical_number(value))
                             : format_real(value, out);
    }

    char* string(char* out, std::string_view text) {
        *out++ = '"';
        if (!copy_if_short_and_plain(text, out)) {
            return finish_string(out, text);
        }
        out[text.size()] = '"';
        return out + text.size() + 1;
    }

private:
    JSONPLUG_COLD char* non_finite(char* out, double value) {
        switch (non_finite_) {
        case NonFinite::null:
            return write_null(out);
        case NonFinite::literal:
            return output_.append(out, spell_non_finite(value));
        case NonFinite::text:
            return string(out, spell_non_finite(value));
        default:
            return nullptr;
        }
    }

    JSONPLUG_COLD JSONPLUG_NOINLINE char* finish_repaired(char* out, std::string_view text) {
        std::string repaired;
        append_repaired(repaired, text);
        return finish_string(out, repaired);
    }

    JSONPLUG_NOINLINE char* finish_string(char* out, std::string_view text) {
        if (replaces_invalid_text_ && find_invalid_utf8(text) != std::string_view::npos) {
            return finish_repaired(out, text);
        }
        std::uint32_t non_ascii = 0;
        std::string_view rest = text;
        for (; (out = output_.reserve(out, 2 * room_per_block)) != nullptr &&
               rest.size() >= 2 * block_size;
             rest.remove_prefix(block_size)) {
            out = write_block(rest.data(), block_size, out, non_ascii);
        }
        if (out == nullptr) {
            return nullptr;
        }
        // The rest goes through a padded copy, so that nothing past the text is read.
        std::array<char, 3 * block_size> tail{};
        rest.copy(tail.data(), rest.size());
        out = write_block(tail.data(), std::min(rest.size(), block_size), out, non_ascii);
        if (rest.size() > block_size) {
            out = write_block(tail.data() + block_size, rest.size() - block_size, out, non_ascii);
        }
        *out = '"';
        return non_ascii == 0 || find_invalid_utf8(text) == std::string_view::npos ? out + 1
                                                                                   : nullptr;
    }

    Output output_;
    bool is_canonical_;
    NonFinite non_finite_;
    bool replaces_invalid_text_;
};

} // namespace

bool write_json_text(const Node& type, const void* object, Call& call, TextLayout layout) {
    if (layout == TextLayout::pretty) {
        PlanWriter<JsonSink<Spelling, true>> writer(call, call, false);
        return write_json(writer, type, object);
    }
    PlanWriter<JsonSink<Spelling>> writer(call, call, layout == TextLayout::canonical);
    return write_json(writer, type, object);
}

} // namespace jsonplug::detail
