#include "text/numbers.hpp"
#include "text/wording.hpp"
#include "types/integers.hpp"
#include "types/type_details.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>
#include <charconv>
#include <exception>
#include <new>
#include <utility>

// What descriptor functions call in the library: held exceptions, enumerators and map keys.
namespace jsonplug::detail {
namespace {

thread_local std::exception_ptr held_exception;

template <class Integer> jsonplug_chars integer_key(Integer value, KeyBuffer& buffer) {
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr;
    return {buffer.data(), static_cast<std::size_t>(end - buffer.data())};
}

} // namespace

void hold_current_exception() noexcept {
    held_exception = std::current_exception();
}

void rethrow_held_exception() {
    if (held_exception) {
        std::rethrow_exception(std::exchange(held_exception, nullptr));
    }
}

std::shared_ptr<void> make_object(const jsonplug_type& type) {
    const std::align_val_t alignment{type.alignment};
    void* storage = ::operator new(type.size, alignment);
    if (!type.construct(storage)) {
        ::operator delete(storage, alignment);
        rethrow_held_exception();
        throw std::bad_alloc();
    }
    return {storage, [alignment, destroy = type.destroy](void* object) {
                destroy(object);
                ::operator delete(object, alignment);
            }};
}

std::vector<std::string_view> known_names(const jsonplug_type& type) {
    const TypeDetails& details = details_of(type);
    std::vector<std::string_view> names;
    names.reserve(details.index_by_name.size());
    for (const jsonplug_field& field : details.fields) {
        names.push_back(view(field.name));
    }
    for (const Enumerator& enumerator : details.enumerators) {
        names.push_back(enumerator.name);
    }
    for (const jsonplug_alternative& alternative : details.alternatives) {
        if (alternative.tag.data != nullptr) {
            names.push_back(view(alternative.tag));
        }
    }
    return names;
}

bool find_enumerator(const TypeInfo& type, std::string_view name, std::int64_t& value) noexcept {
    const TypeDetails& details = *type.details;
    const std::uint32_t index = details.find(name);
    if (index == no_index && !details.fallback_value) {
        return false;
    }
    value = index == no_index ? *details.fallback_value : details.enumerators[index].value;
    return true;
}

jsonplug_chars enumerator_name(const TypeInfo& type, std::int64_t value) noexcept {
    const auto& enumerators = type.details->enumerators;
    const auto found = std::ranges::find(enumerators, value, &Enumerator::value);
    return found == enumerators.end() ? jsonplug_chars{}
                                      : jsonplug_chars{found->name.data(), found->name.size()};
}

std::int64_t checked_enumerator(const TypeInfo& type, std::int64_t value, bool use_fallback) {
    const TypeDetails& details = *type.details;
    if (details.enumerators.empty() || value == details.fallback_value ||
        enumerator_name(type, value).data != nullptr) {
        return value;
    }
    if (use_fallback && details.fallback_value) {
        return *details.fallback_value;
    }
    std::vector<std::string> known;
    known.reserve(details.enumerators.size());
    for (const Enumerator& enumerator : details.enumerators) {
        known.push_back(std::to_string(enumerator.value));
    }
    throw ConversionError("unknown value " + std::to_string(value) + "; expected " + one_of(known),
                          ErrorCode::unknown_value);
}

bool read_key(const TypeInfo& type, void* key, std::string_view text) {
    if (type.kind == JSONPLUG_KIND_TEXT) {
        return type.as.text.assign(key, text.data(), text.size());
    }
    if (type.kind == JSONPLUG_KIND_PROXY) {
        std::uint64_t number = 0;
        return read_key(info_of(*type.as.proxy.stand_in), &number, text) &&
               type.as.proxy.load(key, &number);
    }
    if (!is_number(text) || classify_number(text).form == Number::Form::real) {
        throw ConversionError("expected an integer as the key, found " + in_quotes(text),
                              ErrorCode::type_mismatch);
    }
    const Number number = classify_number(text);
    if (!fits(type, number)) {
        throw ConversionError("the key " + in_quotes(text) + " is out of range; expected " +
                                  integer_range(type),
                              ErrorCode::out_of_range);
    }
    store_integer(type, key, number);
    return true;
}

jsonplug_chars write_key(const TypeInfo& type, const void* key, KeyBuffer& buffer) {
    if (type.kind == JSONPLUG_KIND_INTEGER) {
        return has(type, JSONPLUG_FEATURE_SIGNED) ? integer_key(load_signed(type, key), buffer)
                                                  : integer_key(load_unsigned(type, key), buffer);
    }
    if (type.kind == JSONPLUG_KIND_PROXY) {
        std::uint64_t number = 0;
        return type.as.proxy.store(key, &number)
                   ? write_key(info_of(*type.as.proxy.stand_in), &number, buffer)
                   : jsonplug_chars{};
    }
    if (type.as.text.view != nullptr) {
        return type.as.text.view(key);
    }
    const std::size_t size = type.as.text.format(key, buffer.data(), buffer.size());
    return size <= buffer.size() ? jsonplug_chars{buffer.data(), size} : jsonplug_chars{};
}

} // namespace jsonplug::detail
