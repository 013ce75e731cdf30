#pragma once

#include <bson/bson.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace jsonplug::bson {

/// An empty libbson document that throws `std::bad_alloc` when it cannot grow. libbson's own
/// would end the process, as it still does if it gets no memory for the `bson_t` itself.
class RootDocument {
public:
    RootDocument() {
        constexpr std::uint8_t empty[] = {5, 0, 0, 0, 0};
        bytes_ = static_cast<std::uint8_t*>(resize(nullptr, capacity_, nullptr));
        std::memcpy(bytes_, empty, sizeof empty);
        document_ = bson_new_from_buffer(&bytes_, &capacity_, &resize, nullptr);
    }
    RootDocument(const RootDocument&) = delete;
    RootDocument& operator=(const RootDocument&) = delete;
    ~RootDocument() {
        bson_destroy(document_);
        std::free(bytes_);
    }

    bson_t* get() const noexcept { return document_; }

private:
    /// libbson holds nothing of its own during this call, so the exception may pass through it.
    static void* resize(void* bytes, std::size_t size, void* /*context*/) {
        void* const moved = std::realloc(bytes, size);
        return moved != nullptr ? moved : throw std::bad_alloc();
    }

    std::uint8_t* bytes_ = nullptr;
    std::size_t capacity_ = 128;
    bson_t* document_ = nullptr;
};

} // namespace jsonplug::bson
