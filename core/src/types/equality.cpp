#include "types/equality.hpp"

#include "types/planner.hpp"
#include "types/registry.hpp"
#include "types/scoped_object.hpp"

#include <jsonplug/detail/container_limits.hpp>
#include <jsonplug/detail/guarded.hpp>

#include <cstring>
#include <map>

// Compares objects through their plan, for members that are left out while they have their initial
// value, for immutable ones, and for repeated keys.
namespace jsonplug::detail {
namespace {

class Comparer {
public:
    /// Without a call, it asks whether two new objects are sure to be like every other new one. So
    /// it is false for what a clock, chance or a converter may decide, and for a filled container.
    explicit Comparer(Call* call) : call_(call) {}

    bool equal(const Node& declared, const void* a, const void* b) {
        const TypePlan& type = plan_of(for_writing(declared));
        if (type.is_enum || type.kind == Kind::boolean || type.kind == Kind::integer ||
            type.kind == Kind::real) {
            return load_bits(type.size, a) == load_bits(type.size, b);
        }
        switch (type.kind) {
        case Kind::null:
            return true;
        case Kind::tree:
            return call_ == nullptr || trees(type, a, b);
        case Kind::nullable:
            a = target_of(type, a);
            b = target_of(type, b);
            return a == nullptr || b == nullptr ? a == b : equal(*type.inner, a, b);
        case Kind::list:
        case Kind::map:
            return type.kind == Kind::list && (type.is_fixed || type.list.view != nullptr)
                       ? arrays(type, a, b)
                       : walked(type, a, b, declared.is_readable);
        case Kind::record:
            return records(type, a, b);
        case Kind::choice:
            return choices(type, a, b);
        case Kind::proxy:
            return stand_ins(type, a, b);
        default:
            return texts(type, a, b);
        }
    }

    /// Whether it returned false only because nothing can be sure.
    bool is_unsure = false;

private:
    bool may_go_on_unsure() noexcept {
        is_unsure = call_ == nullptr;
        return !is_unsure;
    }

    static std::optional<std::string> formatted(const Node& type, const void* object) {
        std::string text;
        const std::size_t size = type.text.format(object, text.data(), 0);
        if (size == SIZE_MAX) {
            return std::nullopt;
        }
        text.resize(size);
        type.text.format(object, text.data(), size);
        return text;
    }

    bool texts(const Node& type, const void* a, const void* b) {
        if (type.text.view != nullptr) {
            const Text text = type.text.view(a);
            return text.exists() && text.view() == type.text.view(b).view();
        }
        const Form* const form = type.text.form;
        if (form != nullptr && form->meaning == JSONPLUG_FORM_BYTES) {
            const std::string_view bytes = form->view_bytes(a);
            return (bytes.empty() || may_go_on_unsure()) && bytes == form->view_bytes(b).view();
        }
        if (form != nullptr && !may_go_on_unsure()) {
            return false;
        }
        const std::optional<std::string> text = formatted(type, a);
        return text && text == formatted(type, b);
    }

    bool nodes(TapeNode a, TapeNode b) {
        if (!a.is_container() || !b.is_container()) {
            return a.kind() == b.kind() && call_->is_same(a.item(), b.item());
        }
        if (a.kind() != b.kind() || a.count() != b.count()) {
            return false;
        }
        // The keys and values of an object follow each other as the elements of an array do.
        TapeNode in_a = a.first();
        TapeNode in_b = b.first();
        for (std::size_t left = a.count() * (a.kind() == node::object ? 2 : 1); left != 0; --left) {
            if (!nodes(in_a, in_b)) {
                return false;
            }
            in_a = in_a.next();
            in_b = in_b.next();
        }
        return true;
    }

    bool trees(const Node& type, const void* a, const void* b) {
        const Word* words = type.tree.view(b, *call_);
        if (words == nullptr) {
            return false;
        }
        // Both views may use the call's tape.
        const std::vector<Word> kept(words, words + TapeNode(words).word_count());
        words = type.tree.view(a, *call_);
        return words != nullptr && nodes(TapeNode(words), TapeNode(kept.data()));
    }

    /// Calls `each` with the key, or the index as none, and the value, while it returns true.
    template <class Each> bool all_in(const Node& container, const void* object, Each each) {
        return container.kind == Kind::map ? container.map.visit(
                                                 object,
                                                 [](void* state, Text key, const void* value) {
                                                     return as<Each>(state)(key, value);
                                                 },
                                                 &each, context_)
                                           : container.list.visit(
                                                 object,
                                                 [](void* state, const void* value) {
                                                     return as<Each>(state)(Text(), value);
                                                 },
                                                 &each, context_);
    }

    /// For containers that can only be walked. A child's address lasts only in one that can be
    /// read, since a view may make its elements as it goes.
    bool walked(const Node& type, const void* a, const void* b, bool lends_children) {
        const Node& child = *type.inner;
        std::vector<const void*> in_b;
        std::vector<std::shared_ptr<void>> copies;
        std::map<std::string, std::size_t, std::less<>> places;
        const auto keep = [&](Text key, const void* value) {
            if (type.kind == Kind::map) {
                places.emplace(key.view(), in_b.size());
            } else if (child.is_plain) {
                value =
                    std::memcpy(copies.emplace_back(make_storage(child)).get(), value, child.size);
            }
            in_b.push_back(value);
            return may_go_on_unsure() && (lends_children || !copies.empty());
        };
        std::size_t count = 0;
        const auto is_in_b = [&](Text key, const void* value) {
            const auto found = places.find(key.view());
            const std::size_t place = type.kind == Kind::list ? count
                                      : found != places.end() ? found->second
                                                              : in_b.size();
            ++count;
            return place < in_b.size() && equal(child, value, in_b[place]);
        };
        return all_in(type, b, keep) && all_in(type, a, is_in_b) && count == in_b.size();
    }

    bool arrays(const Node& type, const void* a, const void* b) {
        const auto elements_of = [&](const void* list) {
            return type.is_fixed ? Elements{const_cast<void*>(list), type.bounds.max.natural}
                                 : type.list.view(list);
        };
        const auto [in_a, count] = elements_of(a);
        const auto [in_b, other_count] = elements_of(b);
        bool is_equal = (type.is_fixed || count == 0 || may_go_on_unsure()) && count == other_count;
        for (std::size_t index = 0; is_equal && index < count; ++index) {
            const std::size_t offset = index * type.inner->size;
            is_equal = equal(*type.inner, static_cast<char*>(in_a) + offset,
                             static_cast<char*>(in_b) + offset);
        }
        return is_equal;
    }

    bool records(const TypePlan& type, const void* a, const void* b) {
        const auto agrees = [&](const Field& field) {
            return !has_own_value(field) || equal(*field.node, field.in(a), field.in(b));
        };
        return std::ranges::all_of(type.field_list, agrees) &&
               (type.inner == nullptr ||
                equal(*type.inner, unknown_keys_of(type, a), unknown_keys_of(type, b)));
    }

    bool choices(const TypePlan& type, const void* a, const void* b) {
        std::size_t index = 0;
        std::size_t other_index = 0;
        a = type.choice.active(a, &index, context_);
        b = type.choice.active(b, &other_index, context_);
        return a != nullptr && b != nullptr && index == other_index &&
               equal(*type.alternative_list[index].node, a, b);
    }

    bool stand_ins(const TypePlan& type, const void* a, const void* b) {
        // The proxy of a getter has no object of its own.
        if (!type.is_transparent && type.size != 0 && !may_go_on_unsure()) {
            return false;
        }
        const Node& proxy = type.is_late_bound ? converter_of(type) : type;
        if (proxy.proxy.store == nullptr) {
            return false;
        }
        ScopedObject of_a(*proxy.inner);
        ScopedObject of_b(*proxy.inner);
        return proxy.proxy.store(a, of_a.get(), context_, proxy) &&
               proxy.proxy.store(b, of_b.get(), context_, proxy) &&
               equal(*proxy.inner, of_a.get(), of_b.get());
    }

    Call* call_;
    /// What a getter or a converter throws ends here. Writing the value will meet it again.
    Context context_;
};

} // namespace

bool are_equal(const Node& type, const void* a, const void* b, Call& call) {
    return Comparer(&call).equal(type, a, b);
}

bool admits_repeated_key(const TypeInfo& type, const void* earlier, const void* later,
                         Context& context) {
    Call* const call = context.call;
    const Node* const node = type.node.load(std::memory_order_acquire);
    return (call != nullptr &&
            (!call->refuses_repeated_keys ||
             (call->takes_equal_repeats && call->are_equal(*node, later, earlier)))) ||
           refuse_as(ErrorCode::repeated_key, context, [] {
               return "two entries have the same key; expected it only once. With "
                      "allow_repeated_keys, the last value counts";
           });
}

void choose_omissions(TypePlan& record) {
    const std::shared_ptr<void> other = std::move(record.other_initial);
    if (other == nullptr) {
        return;
    }
    record.initial = make_object(record);
    for (const auto [index, is_asked_for] : std::exchange(record.omissible, {})) {
        Field& field = record.field_list[index];
        field.initial = field.in(record.initial.get());
        // A member that starts differently each time would not read back as it was.
        if (Comparer comparer(nullptr);
            comparer.equal(*field.node, field.initial, field.in(other.get())) ||
            (comparer.is_unsure && is_asked_for)) {
            field.omission = Field::Omission::if_initial;
        }
    }
}

} // namespace jsonplug::detail
