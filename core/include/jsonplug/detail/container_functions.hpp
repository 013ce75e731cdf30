#pragma once

#include <jsonplug/detail/container_limits.hpp>
#include <jsonplug/detail/vector_functions.hpp>

#include <iterator>

// The descriptor functions of lists, sets and ranges. codec/functions.hpp has their contracts.
namespace jsonplug::detail {

template <class Range> struct RangeFunctions {
    using Element = ElementOf<Range>;

    static constexpr bool contiguous = requires(const Range& range) {
        requires std::contiguous_iterator<decltype(std::ranges::begin(range))>;
        { range.data() } -> std::convertible_to<const Element*>;
        range.size();
    };

    static codec::Elements view(const void* object) noexcept {
        const auto& range = as<Range>(object);
        return {const_cast<Element*>(range.data()), static_cast<std::size_t>(range.size())};
    }

    static bool visit(const void* object, codec::ListFunctions::Each* each, void* state,
                      Context& context) {
        JSONPLUG_TRY {
            // Some views change as they are walked, and threads may share the object.
            using Walked = std::conditional_t<
                Iterable<const Range>, const Range&,
                std::conditional_t<std::is_copy_constructible_v<Range>, Range, Range&>>;
            Walked range = const_cast<Range&>(as<Range>(object));
            for (const Element& element : range) {
                if (!each(state, std::addressof(element))) {
                    return false;
                }
            }
            return true;
        }
        JSONPLUG_CATCH_ALL {
            hold_current_exception(context);
            return false;
        }
    }
};

template <class T, class Allocator>
bool construct_with_heap(void* storage, Context& context) noexcept {
    return guarded(context, [&] {
        const Allocator heap(static_cast<decltype(Allocator().resource())>(heap_resource()));
        std::uninitialized_construct_using_allocator(static_cast<T*>(storage), heap);
    });
}

/// An element of a set with a memory resource. It cannot be read in its place, and must not use
/// the default resource on its way there.
template <class Set, class M> struct HeapElement {
    using Element = typename Set::value_type;

    static void describe(TypeBuilder& builder) {
        ObjectLayout layout = layout_of<Element>;
        layout.construct = &construct_with_heap<Element, typename Set::allocator_type>;
        builder.identity(type_name<Element>, layout);
        describe_kind<Element, M, Direction::read>(builder);
    }
};
template <class Set, class M>
JSONPLUG_LOCAL inline constinit TypeInfo heap_element_entry{&HeapElement<Set, M>::describe};

/// `Staged` is the element, or its draft.
template <class List, class Staged> struct ListFunctions {
    using Element = typename List::value_type;

    static constexpr bool in_place = std::is_same_v<Staged, Element>;
    static constexpr bool is_set = requires { typename List::key_type; };
    static constexpr bool makes_elements = in_place && !is_set && requires(List list) {
        { list.emplace_back() } -> std::same_as<Element&>;
    };
    static constexpr bool addressable = makes_elements && requires(List list) {
        { list[0] } -> std::same_as<Element&>;
        list.pop_back();
    };
    static constexpr bool contiguous = addressable && RangeFunctions<List>::contiguous &&
                                       requires(List list) { list.reserve(list.capacity()); };
    static constexpr bool has_usual_allocator = requires(List list) {
        { list.get_allocator() } -> std::same_as<std::allocator<Element>>;
    };
    // A staged element would be made without the list's own allocator.
    static constexpr bool stages =
        !makes_elements || (has_usual_allocator && std::is_move_constructible_v<Element> &&
                            (contiguous || !addressable));

    static void* slot(void* object, std::size_t index, Context& context) noexcept {
        return guarded(context, [&]() -> void* {
            auto& list = as<List>(object);
            if constexpr (addressable) {
                if (index < static_cast<std::size_t>(list.size())) {
                    return std::addressof(list[index]);
                }
            }
            return has_room(list, index + 1, "elements", context)
                       ? std::addressof(list.emplace_back())
                       : nullptr;
        });
    }

    static void truncate(void* object, std::size_t count) noexcept {
        auto& list = as<List>(object);
        if (count == 0) {
            remove_all(list);
        } else if constexpr (addressable) {
            while (static_cast<std::size_t>(list.size()) > count) {
                list.pop_back();
            }
        }
    }

    static bool append(void* object, std::size_t keep, void* staged, std::size_t count,
                       Context& context) noexcept {
        truncate(object, keep);
        auto* const first = static_cast<Staged*>(staged);
        const bool added = count == 0 || guarded(context, [&] {
                               return add(as<List>(object), keep, first, first + count, context);
                           });
        std::destroy_n(first, count);
        return added;
    }

private:
    static bool add(List& list, std::size_t kept, Staged* first, Staged* last, Context& context) {
        const std::size_t needed = kept + static_cast<std::size_t>(last - first);
        if (!is_set && !has_room(list, needed, "elements", context)) {
            return false;
        }
        if constexpr (!is_set && requires { list.reserve(list.capacity()); }) {
            if (needed > static_cast<std::size_t>(list.capacity())) {
                list.reserve((std::max)(needed, 2 * kept));
            }
        }
        if constexpr (contiguous && std::is_trivially_copyable_v<Element> &&
                      std::is_copy_assignable_v<Element>) {
            list.insert(list.end(), first, last);
        } else {
            for (; first != last; ++first) {
                if constexpr (in_place) {
                    if (!add_one(list, *first, context)) {
                        return false;
                    }
                } else if (first->exists() && !add_one(list, first->get(), context)) {
                    return false;
                }
            }
        }
        return true;
    }

    static bool add_one(List& list, Element& element, [[maybe_unused]] Context& context) {
        if constexpr (requires { list.before_begin(); }) {
            list.push_front(std::move(element));
        } else if constexpr (is_set) {
            const auto size = static_cast<std::size_t>(list.size());
            if (size == most_held_by(list) && list.find(element) == list.end()) {
                return refuse_overflow(size, "elements", context);
            }
            if (!has_short_bucket(list, element, context)) {
                return false;
            }
            list.insert(list.end(), std::move(element));
        } else {
            list.push_back(std::move(element));
        }
        return true;
    }
};

template <class List, class M, Direction D> void describe_elements(TypeBuilder& builder) {
    using Part = FirstPart<List, M>;
    codec::ListFunctions table{};
    table.visit = &RangeFunctions<List>::visit;
    if constexpr (D == Direction::write) {
        if constexpr (RangeFunctions<List>::contiguous) {
            table.view = &RangeFunctions<List>::view;
        }
        builder.list(entry_of<Part>(), table, false);
    } else if constexpr (VectorOfMovables<List, DraftOfPart<Part>>) {
        using Functions = VectorFunctions<List>;
        table.view = &RangeFunctions<List>::view;
        table.slot = &Functions::slot;
        table.append = &Functions::append;
        table.truncate = &Functions::truncate;
        table.reallocate = &Functions::reallocate;
        builder.list(draft_entry_of<Part>(), table, false);
    } else {
        using Element = BareType<Part>;
        using Functions = ListFunctions<List, DraftOfPart<Part>>;
        TypeInfo* element = &draft_entry_of<Part>();
        table.truncate = &Functions::truncate;
        if constexpr (Functions::contiguous) {
            table.view = &RangeFunctions<List>::view;
        }
        if constexpr (Functions::addressable || !Functions::stages) {
            table.slot = &Functions::slot;
        }
        if constexpr (Functions::stages) {
            table.append = &Functions::append;
        }
        if constexpr (Functions::stages && Functions::in_place && requires(List list) {
                          list.get_allocator().resource();
                          requires std::uses_allocator_v<Element, typename List::allocator_type>;
                      }) {
            element = &heap_element_entry<List, M>;
        }
        builder.list(*element, table, !Functions::stages && !Functions::addressable);
        if constexpr (!Functions::is_set) {
            describe_capacity<List>(builder);
        }
    }
    // A vector of the library's debug mode is larger, and not laid out as core's is.
    if (UsualVector<List> && sizeof(List) == 3 * sizeof(void*) && table.view != nullptr) {
        builder.standard_class();
    }
}

/// A singly linked list does not know its end. So it is read into a stand-in that grows at the
/// front, and then turned round.
template <class List, class M> struct Reversed {
    using IsMappingHelper = void;

    static bool load(void* object, void* stand_in, Context& context, const Node& /*self*/) {
        return guarded(context, [&] {
            as<List>(object).clear();
            for (auto& element : as<List>(stand_in)) {
                as<List>(object).push_front(std::move(element));
            }
        });
    }

    static void describe(TypeBuilder& builder) {
        ObjectLayout layout = layout_of<List>;
        if constexpr (requires(List list) { List(list.get_allocator().resource()); }) {
            layout.construct = &construct_with_heap<List, typename List::allocator_type>;
        }
        builder.identity(type_name<List>, layout);
        describe_elements<List, M, Direction::read>(builder);
    }
};

template <class List, class M, Direction D> void describe_list(TypeBuilder& builder) {
    if constexpr (D == Direction::read && requires(List list) { list.before_begin(); }) {
        builder.proxy(type_entry<Reversed<List, M>>, {&Reversed<List, M>::load, nullptr});
        builder.written_as(writing_entry<List, M>);
    } else {
        describe_elements<List, M, D>(builder);
    }
}

} // namespace jsonplug::detail
