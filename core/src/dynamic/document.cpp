#include "dynamic/tape.hpp"

#include <jsonplug/document.hpp>

#include <algorithm>
#include <new>
#include <ostream>

namespace jsonplug {

Document::Document(View part) {
    const detail::TapeNode node = part.node();
    if (!detail::reserve_tape(&tape_, node.word_count())) {
        throw std::bad_alloc();
    }
    std::copy_n(node.words(), node.word_count(), tape_.words);
}

Document& Document::operator=(Document other) noexcept {
    std::swap(tape_, other.tape_);
    return *this;
}

Document::~Document() {
    detail::release_tape(&tape_);
}

std::ostream& operator<<(std::ostream& out, const Document& document) {
    return out << document.root();
}

namespace detail {

constinit const jsonplug_tape_access OnTape<Document>::access{
    .open = [](void* object, jsonplug_tape* /*scratch*/) { return &as<Document>(object).tape_; },
    .close =
        [](void* /*object*/, jsonplug_tape* tape, bool is_whole) {
            if (is_whole && resolve_repeats(*tape)) {
                return true;
            }
            if (tape->words != nullptr) {
                *tape->words = JSONPLUG_NODE_NULL;
            }
            return false;
        },
    .view = [](const void* object,
               jsonplug_tape* /*scratch*/) { return as<Document>(object).root().node().words(); },
    .reserve = reserve_tape,
    .seal = seal_node,
    .release = release_tape,
};

constinit const jsonplug_tape_access OnTape<View>::access{
    .open = nullptr,
    .close = nullptr,
    .view = [](const void* object,
               jsonplug_tape* /*scratch*/) { return as<View>(object).node().words(); },
    .reserve = reserve_tape,
    .seal = seal_node,
    .release = release_tape,
};

} // namespace detail
} // namespace jsonplug
