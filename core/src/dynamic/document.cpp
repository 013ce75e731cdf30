#include "dynamic/tape.hpp"

#include <jsonplug/document.hpp>

#include <algorithm>
#include <new>
#include <ostream>

namespace jsonplug {

Document::Document(View part) {
    const codec::TapeNode node = part.node();
    if (!detail::reserve_tape(tape_, node.word_count())) {
        throw std::bad_alloc();
    }
    std::copy_n(node.words(), node.word_count(), tape_.words);
}

Document& Document::operator=(Document other) noexcept {
    std::swap(tape_, other.tape_);
    return *this;
}

Document::~Document() {
    detail::release_tape(tape_);
}

std::ostream& operator<<(std::ostream& out, const Document& document) {
    return out << document.root();
}

namespace detail {

constinit const TreeFunctions OnTape<Document>::access{
    .open = [](void* object, Call& /*call*/) noexcept { return &as<Document>(object).tape_; },
    .close =
        [](void* /*object*/, Tape& tape, bool is_whole, Context& /*context*/) noexcept {
            if (is_whole && resolve_repeats(tape)) {
                return true;
            }
            tape.has_repeats = false;
            if (tape.words != nullptr) {
                *tape.words = node::null;
            }
            return false;
        },
    .view = [](const void* object,
               Call& /*call*/) noexcept { return as<Document>(object).root().node().words(); },
};

constinit const TreeFunctions OnTape<View>::access{
    .open = nullptr,
    .close = nullptr,
    .view = [](const void* object,
               Call& /*call*/) noexcept { return as<View>(object).node().words(); },
};

} // namespace detail
} // namespace jsonplug
