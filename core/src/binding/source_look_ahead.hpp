#pragma once

#include "binding/look_ahead.hpp"
#include "types/registry.hpp"

#include <jsonplug/common/shape.hpp>
#include <jsonplug/error.hpp>

#include <vector>

namespace jsonplug::detail {

/// The part of looking ahead that is the same for text and for tapes.
template <ShapeSource Source> class SourceLookAhead : public LookAhead {
public:
    using Position = typename Source::Position;

    void seek(std::span<const std::size_t> indexes) final {
        depth_ = indexes.size();
        for (std::size_t depth = 0; depth < depth_ && !is_lost_; ++depth) {
            is_lost_ = depth == levels_.size() && !enter(depth);
            while (!is_lost_ && levels_[depth].index < indexes[depth]) {
                is_lost_ = !advance(depth);
            }
        }
    }

    Scalar tag_inside(TagKey key) final {
        Position at = sought();
        Container object;
        const bool is_open =
            !is_lost_ && source_.peek(at) == ValueKind::object && source_.open(at, object);
        return is_open ? read_tag(at, object, key) : Scalar{};
    }

    Scalar tag_after(TagKey key) final {
        Position at = sought();
        return !is_lost_ && source_.skip(at) ? read_tag(at, levels_[depth_ - 1].container, key)
                                             : Scalar{};
    }

    Shape choose(const jsonplug_type& choice, std::uint32_t room, bool refuses_unknown_keys) final {
        if (is_lost_) {
            return {0, false};
        }
        const auto verdict =
            ShapeFitter(source_, shapes_, refuses_unknown_keys).choose(choice, sought(), room);
        return {verdict.alternative, verdict.fits};
    }

protected:
    struct ResolvingSource : Source {
        /// Without a converter nothing fits, and the read then says why.
        static const jsonplug_type* stand_in_of(const jsonplug_type& proxy) {
            try {
                return converter_of(proxy).stand_in_type;
            } catch (const ConversionError&) {
                return nullptr;
            }
        }
    };

    ~SourceLookAhead() = default;

    void start_at(Position root) noexcept {
        root_ = root;
        depth_ = 0;
        is_lost_ = false;
        levels_.clear();
        shapes_.forget();
    }

    /// In a broken document, some value of it.
    Position sought() const noexcept {
        return depth_ == 0 || is_lost_ ? root_ : levels_[depth_ - 1].child;
    }
    bool is_lost() const noexcept { return is_lost_; }

    ResolvingSource source_;

private:
    using Container = typename Source::Container;

    /// An open array or object, and the child that was reached in it.
    struct Level {
        Container container;
        Position child;
        std::size_t index;
    };

    bool enter(std::size_t depth) {
        Level level{{}, depth == 0 ? root_ : levels_[depth - 1].child, 0};
        const ValueKind kind = source_.peek(level.child);
        if ((kind != ValueKind::array && kind != ValueKind::object) ||
            !source_.open(level.child, level.container) ||
            next(level.child, level.container) != NextChild::found) {
            return false;
        }
        levels_.push_back(level);
        return true;
    }

    /// It goes on from the deepest place reached, so that nothing is passed twice.
    bool advance(std::size_t depth) {
        Position at = levels_.back().child;
        NextChild child =
            source_.skip(at) ? next(at, levels_.back().container) : NextChild::invalid;
        while (levels_.size() > depth + 1 && child != NextChild::invalid) {
            if (child == NextChild::none) {
                levels_.pop_back();
            } else if (!source_.skip(at)) {
                return false;
            }
            child = next(at, levels_.back().container);
        }
        levels_[depth].child = at;
        ++levels_[depth].index;
        return child == NextChild::found;
    }

    NextChild next(Position& at, Container& container) {
        std::string_view key;
        return source_.next(at, container, key);
    }

    Scalar read_tag(Position at, Container object, TagKey key) {
        auto tag = find_tag(source_, at, object, key);
        return tag ? read_scalar(source_, *tag) : Scalar{};
    }

    Position root_{};
    std::size_t depth_ = 0;
    bool is_lost_ = false;
    std::vector<Level> levels_;
    ShapeMemory<Position> shapes_;
};

} // namespace jsonplug::detail
