#pragma once

#include <jsonplug/value.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

// How a patch adds and removes many values without shifting all that follows each time.
namespace jsonplug::detail {

/// Holds back the end of one array, so that a change costs only its distance from the one before.
/// It allocates nothing for a state in which it has been before.
class Gap {
public:
    /// Of the array, with what is held back.
    std::size_t size_of(const Array& array) const noexcept { return array.size() + rest_.size(); }
    /// How many elements have been moved aside so far.
    std::size_t shifts() const noexcept { return shifts_; }

    /// If this throws, `element` is as it was.
    void insert(Array& array, std::size_t position, Value& element) {
        make_room(array, size_of(array) + 1);
        seek(array, position);
        array.push_back(std::move(element));
    }

    Value take(Array& array, std::size_t position) {
        seek(array, position + 1);
        Value element = std::move(array.back());
        array.pop_back();
        return element;
    }

    /// Makes the array whole. This must come before anything else uses or moves it.
    void close() noexcept {
        while (!rest_.empty()) {
            move_last(rest_, *array_);
        }
    }

private:
    static void make_room(Array& array, std::size_t size) {
        if (size > array.capacity()) {
            array.reserve(std::max(size, 2 * array.capacity()));
        }
    }

    static void move_last(Array& from, Array& to) {
        to.push_back(std::move(from.back()));
        from.pop_back();
    }

    void seek(Array& array, std::size_t position) {
        make_room(rest_, size_of(array) - position);
        array_ = &array;
        for (; array.size() > position; ++shifts_) {
            move_last(array, rest_);
        }
        while (array.size() < position) {
            move_last(rest_, array);
        }
    }

    Array* array_ = nullptr;
    /// The last element first.
    Array rest_;
    std::size_t shifts_ = 0;
};

/// A hole is the value of a member that counts as removed, but still has its place.
struct Holes {
    /// No document has an integer with these digits.
    static constexpr std::string_view digits = "hole";

    static Value make() { return BigInteger{std::string(digits)}; }

    static bool is_one(const Value& value) noexcept {
        const auto* integer = std::get_if<BigInteger>(&value.storage());
        return integer != nullptr && integer->digits == digits;
    }

    /// Erases those at all levels. If this throws, nothing has changed.
    static void erase_all(Value& root) {
        std::vector<Value*> containers{&root};
        for (std::size_t i = 0; i < containers.size(); ++i) {
            for (Value& child : *containers[i]) {
                if (child.is_structured()) {
                    containers.push_back(&child);
                }
            }
        }
        // From the inside out, so that nothing moves while it is still pointed to.
        for (; !containers.empty(); containers.pop_back()) {
            if (containers.back()->is_object()) {
                erase_from(containers.back()->object());
            }
        }
    }

private:
    static void erase_from(Object& object) noexcept {
        const auto is_hole = [](const Member& member) { return is_one(member.value); };
        if (std::erase_if(object.members_, is_hole) != 0) {
            std::ranges::fill(object.index_, 0);
            object.index_from(0);
        }
    }
};

} // namespace jsonplug::detail
