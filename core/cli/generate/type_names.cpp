#include "generate/type_names.hpp"

#include "generate/identifiers.hpp"
#include "generate/source_text.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace jsonplug::generator {
namespace {

bool needs_name(const Shape& shape) {
    const auto is_record = [](const Shape* part) { return resolved(part)->kind == Kind::record; };
    return shape.kind == Kind::record || shape.kind == Kind::enumeration ||
           (shape.kind == Kind::choice && std::ranges::count_if(shape.parts, is_record) > 1);
}

Words words_of_constant(const Constant& constant) {
    if (!constant.value.is_string()) {
        return words_of(constant.key) + words_of(literal(constant.value));
    }
    const Words words = words_of(constant.value.string());
    return words.empty() || words[0][0] <= '9' ? words_of(constant.key) + words : words;
}

/// What sets one struct of a choice apart: a constant, or else a key.
Words words_of_alternative(const Shape& record, const Shape& choice, const Words& choice_words) {
    const auto others_have = [&](const auto& is_shared) {
        return std::ranges::any_of(choice.parts, [&](const Shape* other) {
            return resolved(other) != &record && is_shared(*resolved(other));
        });
    };
    for (const Constant& constant : record.constants) {
        if (!others_have([&](const Shape& other) {
                return std::ranges::any_of(other.constants, [&](const Constant& each) {
                    return each.key == constant.key && each.value == constant.value;
                });
            })) {
            return words_of_constant(constant);
        }
    }
    for (const Field& field : record.fields) {
        if (field.is_required && !others_have([&](const Shape& other) {
                return std::ranges::count(other.fields, field.key, &Field::key) > 0;
            })) {
            return choice_words + Words{"with"} + words_of(field.key);
        }
    }
    return choice_words + Words{"object"};
}

/// The words of the first use that all the others have too. Words such as "by" make no name.
Words shared_words(const std::vector<Words>& uses) {
    Words shared = uses.front();
    for (const Words& use : uses) {
        std::erase_if(shared,
                      [&](const std::string& word) { return std::ranges::count(use, word) == 0; });
    }
    const Words fillers{"at", "by", "for", "from", "in", "item", "of", "on", "to"};
    const auto is_filler = [&](const std::string& word) {
        return std::ranges::count(fillers, word) > 0;
    };
    return std::ranges::all_of(shared, is_filler) ? Words{} : shared;
}

/// For billing_address and address_2 it is "address", and for small, medium and large in Sizes it
/// is "size". Else it is the commonest.
Words common_words(const std::vector<Words>& uses, const Words& owner) {
    if (Words shared = shared_words(uses); !shared.empty()) {
        return shared;
    }
    std::map<Words, std::size_t> counts;
    for (const Words& use : uses) {
        ++counts[use];
    }
    if (uses.size() > 2 && counts.size() == uses.size() && singular(owner).size() == owner.size()) {
        return singular(owner);
    }
    return std::ranges::max(uses, {}, [&](const Words& use) { return counts[use]; });
}

class TypeNamer {
public:
    explicit TypeNamer(Model& model) : has_one_root_(model.roots.size() == 1) {
        for (Shape* root : model.roots) {
            note_use(*root, {}, nullptr);
        }
        // By levels, so that an owner has its name first.
        for (std::size_t next = 0; next < order_.size();) {
            note_contents(*order_[next++]);
        }
    }

    void assign() {
        std::map<std::string, std::size_t> claims;
        for (Shape* shape : order_) {
            shape->name.clear();
            if (!shape->given_name.empty()) {
                shape->name = scope_.claim(shape->given_name);
            } else {
                ++claims[type_name(words_for(*shape))];
            }
        }
        for (Shape* shape : order_) {
            if (shape->name.empty()) {
                const std::string plain = type_name(words_for(*shape));
                // What the root holds has the first right to a name.
                const bool yields = claims[plain] > 1 && !is_member_of_only_root(*shape);
                shape->name = scope_.claim(yields || is_taken(plain) ? with_owner(*shape) : plain);
            }
        }
    }

private:
    struct Uses {
        std::vector<Words> words;
        const Shape* first_owner = nullptr;
        Words words_of_owner;
    };

    /// Goes through containers to the shapes that have names.
    void note_use(Shape& shape, const Words& words, const Shape* owner) {
        if (shape.given_name.empty() && !needs_name(shape)) {
            note_parts(shape, words, owner);
            return;
        }
        Uses& uses = uses_[&shape];
        if (uses.words.empty()) {
            uses.first_owner = owner;
            uses.words_of_owner = owner != nullptr ? words_for(*owner) : Words{};
            order_.push_back(&shape);
        }
        uses.words.push_back(words);
    }

    void note_parts(const Shape& shape, const Words& words, const Shape* owner) {
        const bool holds_many =
            shape.kind == Kind::list || shape.kind == Kind::array || shape.kind == Kind::map;
        const bool is_item = !words.empty() && words.back() == "item";
        for (Shape* part : shape.parts) {
            if (needs_name(shape) && resolved(part)->kind == Kind::record) {
                note_use(*part, words_of_alternative(*resolved(part), shape, words), owner);
            } else {
                note_use(*part, holds_many && !is_item ? singular(words) : words, owner);
            }
        }
    }

    void note_contents(const Shape& shape) {
        note_parts(shape, words_for(shape), &shape);
        for (const Field& field : shape.fields) {
            note_use(*field.shape, words_of(field.key), &shape);
        }
        if (shape.other_keys != nullptr) {
            note_use(*shape.other_keys, words_for(shape) + Words{"entries"}, &shape);
        }
    }

    Words words_for(const Shape& shape) {
        if (!shape.given_name.empty()) {
            return words_of(shape.given_name);
        }
        const Words title = words_of_title(shape.title);
        return title.empty() ? common_words(uses_[&shape].words, uses_[&shape].words_of_owner)
                             : title;
    }

    bool is_member_of_only_root(const Shape& shape) {
        return has_one_root_ && uses_[&shape].first_owner == order_.front();
    }

    /// jsonplug's own Value, Array and Object would be confusing.
    bool is_taken(const std::string& name) const {
        return scope_.has(name) || name == "Value" || name == "Array" || name == "Object";
    }

    std::string with_owner(const Shape& shape) {
        constexpr std::size_t most_words = 6;
        const Shape* owner = uses_[&shape].first_owner;
        const Words own = words_for(shape);
        Words outer = owner != nullptr ? words_of(owner->name) : Words{};
        if (outer == own) {
            return type_name(own + Words{shape.kind == Kind::record ? "object" : "value"});
        }
        if (outer.size() + own.size() > most_words && owner != nullptr) {
            outer = words_for(*owner);
        }
        // A point of a geometry is a PointGeometry.
        const bool is_alternative = owner != nullptr && owner->kind == Kind::choice;
        std::string name = type_name(is_alternative ? own + outer : outer + own);
        // A longer name still says more than a number.
        while (scope_.has(name) && owner != nullptr && uses_[owner].first_owner != nullptr) {
            owner = uses_[owner].first_owner;
            name.insert(0, type_name(words_for(*owner)));
        }
        return name;
    }

    bool has_one_root_;
    std::vector<Shape*> order_;
    std::unordered_map<const Shape*, Uses> uses_;
    Scope scope_;
};

} // namespace

void name_types(Model& model) {
    TypeNamer(model).assign();
}

} // namespace jsonplug::generator
