#pragma once

#include <jsonplug/abi/type.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace jsonplug::detail {

/// A stack of short-lived objects of any described type. Their storage is kept for the next ones,
/// and does not move.
class ScratchObjects {
public:
    ScratchObjects() = default;
    ScratchObjects(const ScratchObjects&) = delete;
    ScratchObjects& operator=(const ScratchObjects&) = delete;
    ~ScratchObjects() { clear(); }

    /// Null if the constructor failed.
    void* push(const jsonplug_type& type) {
        if (size_ == cells_.size()) {
            cells_.emplace_back();
        }
        Cell& cell = cells_[size_];
        if (cell.bytes.size() < type.size + type.alignment) {
            cell.bytes = std::vector<std::byte>(type.size + type.alignment);
        }
        void* storage = cell.bytes.data();
        std::size_t room = cell.bytes.size();
        cell.object = std::align(type.alignment, type.size, storage, room);
        if (!type.construct(cell.object)) {
            return nullptr;
        }
        cell.type = &type;
        ++size_;
        return cell.object;
    }

    void* top() const noexcept { return cells_[size_ - 1].object; }

    void pop() noexcept {
        const Cell& cell = cells_[--size_];
        cell.type->destroy(cell.object);
    }

    void clear() noexcept {
        while (size_ > 0) {
            pop();
        }
    }

private:
    struct Cell {
        std::vector<std::byte> bytes;
        const jsonplug_type* type = nullptr;
        void* object = nullptr;
    };

    std::vector<Cell> cells_;
    std::size_t size_ = 0;
};

} // namespace jsonplug::detail
