#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/container_limits.hpp>
#include <jsonplug/detail/guarded.hpp>
#include <jsonplug/detail/text_store.hpp>

#include <memory>

// The descriptor functions of strings, views, arrays of characters, paths and raw JSON.
namespace jsonplug::detail {

template <class String> struct StringFunctions {
    JSONPLUG_FLATTEN static bool assign(void* object, const char* text, std::size_t size,
                                        Context& context) noexcept {
        String& string = as<String>(object);
        // Constructing is inlined and allocates exactly; assigning is neither.
        if constexpr (std::is_same_v<String, std::string>) {
            if (size > string.capacity()) {
                return guarded(context, [&] {
                    std::string longer(text, size);
                    std::destroy_at(&string);
                    std::construct_at(&string, std::move(longer));
                });
            }
        }
        return overwrite(string, text, size, context);
    }

    static Text view(const void* object) noexcept {
        // An empty view may have no data, which would mean that it has no text.
        const String& string = as<String>(object);
        const auto* data = reinterpret_cast<const char*>(string.data());
        return {OwningString<String> || data != nullptr ? data : "",
                static_cast<std::size_t>(string.size())};
    }

private:
    JSONPLUG_NOINLINE static bool overwrite(String& string, const char* text, std::size_t size,
                                            Context& context) noexcept {
        return guarded(context, [&] {
            if (!has_room(string, size, "bytes", context)) {
                return false;
            }
            string.assign(reinterpret_cast<const typename String::value_type*>(text), size);
            return true;
        });
    }
};

/// For a RawJson or a Decimal.
template <class T, std::string T::* Member> struct SpellingFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return StringFunctions<std::string>::assign(&(as<T>(object).*Member), text, size, context);
    }

    static Text view(const void* object) noexcept {
        return StringFunctions<std::string>::view(&(as<T>(object).*Member));
    }
};

/// The text ends at the first NUL, or with the array. There is none if other bytes follow that NUL.
template <std::size_t Length> struct CharacterArrayFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        if (size > Length) {
            return refuse_overflow(Length, "bytes", context);
        }
        if (std::find(text, text + size, '\0') != text + size) {
            return refuse_nul(context);
        }
        std::fill_n(std::copy_n(text, size, static_cast<char*>(object)), Length - size, '\0');
        return true;
    }

    static Text view(const void* object) noexcept {
        const auto* first = static_cast<const char*>(object);
        const char* const end = std::find(first, first + Length, '\0');
        return std::all_of(end, first + Length, [](char c) { return c == '\0'; })
                   ? Text(first, static_cast<std::size_t>(end - first))
                   : Text();
    }
};

template <class Path> struct PathFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return guarded(context, [&] { as<Path>(object).assign(text, text + size); });
    }

    static Text view(const void* object) noexcept {
        const std::string& text = as<Path>(object).native();
        return {text.data(), text.size()};
    }
};

/// For Windows, where a path is kept in UTF-16.
template <class Path> struct WidePathFunctions {
    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return guarded(context, [&] { as<Path>(object) = std::u8string(text, text + size); });
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        JSONPLUG_TRY {
            const std::u8string text = as<Path>(object).u8string();
            if (text.size() <= capacity) {
                std::copy(text.begin(), text.end(), buffer);
            }
            return text.size();
        }
        JSONPLUG_CATCH_ALL {
            // Half of a surrogate pair has no UTF-8.
            return SIZE_MAX;
        }
    }
};

/// Between valid UTF-8 and code units of 2 or 4 bytes. With null `units`, it only counts them.
JSONPLUG_API std::size_t widen_text(std::string_view text, void* units,
                                    std::size_t unit_size) noexcept;
/// As TextFunctions::format. A unit that is no character becomes a byte that is not UTF-8.
JSONPLUG_API std::size_t narrow_text(const void* units, std::size_t count, std::size_t unit_size,
                                     char* buffer, std::size_t capacity) noexcept;

template <class String> struct WideFunctions {
    static constexpr std::size_t unit_size = sizeof(typename String::value_type);

    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        return guarded(context, [&] {
            String& string = as<String>(object);
            const std::size_t count = widen_text({text, size}, nullptr, unit_size);
            if (!has_room(string, count, "code units", context)) {
                return false;
            }
            string.resize(count);
            widen_text({text, size}, string.data(), unit_size);
            return true;
        });
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        const String& string = as<String>(object);
        return narrow_text(string.data(), string.size(), unit_size, buffer, capacity);
    }
};

/// The highest bit comes first.
template <class Bits> struct BitsetFunctions {
    static constexpr std::size_t length = Bits().size();

    static bool assign(void* object, const char* text, std::size_t size,
                       Context& context) noexcept {
        if (size != length || std::string_view(text, size).find_first_not_of("01") < size) {
            return refuse_bits(length, context);
        }
        for (std::size_t index = 0; index != length; ++index) {
            as<Bits>(object)[length - 1 - index] = text[index] == '1';
        }
        return true;
    }

    static std::size_t format(const void* object, char* buffer, std::size_t capacity) noexcept {
        for (std::size_t index = 0; index != length && length <= capacity; ++index) {
            buffer[index] = as<Bits>(object)[length - 1 - index] ? '1' : '0';
        }
        return length;
    }
};

template <class T, Direction D> void describe_text(TypeBuilder& builder) {
    if constexpr (WideText<T> && !std::is_same_v<T, std::filesystem::path>) {
        codec::TextFunctions functions{nullptr, nullptr, &WideFunctions<T>::format, nullptr};
        if constexpr (D == Direction::read) {
            functions.assign = &WideFunctions<T>::assign;
        }
        builder.wide_text(functions);
    } else if constexpr (Bitset<T>) {
        using Functions = BitsetFunctions<T>;
        builder.bit_text({&Functions::assign, nullptr, &Functions::format, nullptr},
                         Functions::length);
    } else if constexpr (FixedLength<T>) {
        using Functions = CharacterArrayFunctions<FixedList<T>::length>;
        builder.text({&Functions::assign, &Functions::view, nullptr, nullptr});
        builder.capacity(FixedList<T>::length);
        builder.selective();
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        if constexpr (std::is_same_v<typename T::value_type, char>) {
            using Functions = PathFunctions<T>;
            builder.text({&Functions::assign, &Functions::view, nullptr, nullptr});
        } else {
            using Functions = WidePathFunctions<T>;
            builder.text({&Functions::assign, nullptr, &Functions::format, nullptr});
        }
    } else if constexpr (D == Direction::write) {
        builder.text({nullptr, &StringFunctions<T>::view, nullptr, nullptr});
    } else if constexpr (LentView<T, Category::text>) {
        builder.text({&assign_view<T>, &StringFunctions<T>::view, nullptr, nullptr});
        builder.borrows();
    } else {
        using Functions = StringFunctions<T>;
        builder.text({&Functions::assign, &Functions::view, nullptr, nullptr});
        describe_capacity<T>(builder);
        if constexpr (std::is_same_v<T, std::string>) {
            builder.standard_class();
        }
        if constexpr (requires { T::static_capacity; }) {
            builder.selective();
        }
    }
}

} // namespace jsonplug::detail
