#include "generate/inference.hpp"

#include "generate/evidence.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace jsonplug::generator {
namespace {

/// Deeper types strain the compiler, and nobody would write them.
constexpr int deepest_nesting = 32;
constexpr int deepest_lists = 8;

/// Sets of groups that share one type, wherever they stand. A set is known by one group's number.
class Families {
public:
    explicit Families(std::size_t group_count) : family_of_(group_count), members_(group_count) {
        std::iota(family_of_.begin(), family_of_.end(), 0);
    }

    std::size_t of(const Group& group) {
        if (members_[family_of_[group.number]].empty()) {
            members_[group.number] = {&group};
        }
        return family_of_[group.number];
    }

    const Groups& members(std::size_t family) const { return members_[family]; }

    /// The larger takes the smaller in, so that no group moves often.
    std::size_t unite(std::size_t a, std::size_t b) {
        if (members_[a].size() < members_[b].size()) {
            std::swap(a, b);
        }
        for (const Group* group : a == b ? Groups{} : std::exchange(members_[b], {})) {
            family_of_[group->number] = a;
            members_[a].push_back(group);
        }
        return a;
    }

private:
    std::vector<std::size_t> family_of_;
    std::vector<Groups> members_;
};

/// One walk from the root. Where it finds that a type which it has already made must take further
/// objects, it unites their families, and the next pass starts afresh with that knowledge. That
/// is also how a struct comes to contain itself.
class Pass {
public:
    Pass(Families& families, Model& model, bool looks_for_likeness)
        : families_(families), model_(model), looks_for_likeness_(looks_for_likeness) {}

    bool is_final() const noexcept { return is_final_; }

    Shape* type_at(const Places& places, int depth, int open_lists = 0) {
        const unsigned traits = traits_of(places);
        const bool needs_both_signs = (traits & exceeds_int64) != 0 && (traits & is_negative) != 0;
        if ((traits & exceeds_64_bits) != 0 || needs_both_signs || depth > deepest_nesting ||
            open_lists > deepest_lists) {
            return model_.add(Kind::any);
        }
        std::vector<Shape*> parts = scalars_for(traits);
        const auto kinds = parts.size() + ((traits & is_list) != 0) + ((traits & is_object) != 0);
        if (kinds == 0 || kinds > 3) {
            return model_.add(Kind::any);
        }
        if ((traits & is_list) != 0) {
            parts.push_back(list_at(places, depth, open_lists));
        }
        if ((traits & is_object) != 0) {
            parts.push_back(type_of_objects(groups_of(places), depth));
        }
        if ((traits & is_null) != 0) {
            parts.push_back(model_.add(Kind::null));
        }
        return parts.size() == 1 ? parts.front() : model_.add(Kind::choice, parts);
    }

private:
    std::vector<Shape*> scalars_for(unsigned traits) {
        std::vector<Shape*> scalars;
        if ((traits & is_boolean) != 0) {
            scalars.push_back(model_.add(Kind::boolean));
        }
        // Integers widen to reals, unless that would change one.
        if ((traits & is_integer) != 0 &&
            ((traits & is_real) == 0 || (traits & (exceeds_double | is_long)) == exceeds_double)) {
            scalars.push_back(model_.add(Kind::integer));
            if ((traits & exceeds_int64) != 0) {
                scalars.back()->type = "std::uint64_t";
            }
        }
        if ((traits & is_real) != 0) {
            scalars.push_back(model_.add(Kind::real));
            if ((traits & is_long) != 0) {
                scalars.back()->type = decimal_type;
            }
        }
        if ((traits & is_string) != 0) {
            scalars.push_back(model_.add(Kind::text));
        }
        if ((traits & is_bytes) != 0) {
            scalars.push_back(model_.add(Kind::formatted));
            scalars.back()->type = bytes_type;
        }
        return scalars;
    }

    Shape* list_at(const Places& places, int depth, int open_lists) {
        Place all;
        for (const Place* place : places) {
            all.lists += place->lists;
            all.shortest_list = std::min(all.shortest_list, place->shortest_list);
            all.longest_list = std::max(all.longest_list, place->longest_list);
        }
        Shape* element = type_at(elements_of(places), depth + 1, open_lists + 1);
        const bool holds_coordinates = element->kind == Kind::real && all.lists >= 32 &&
                                       all.shortest_list == all.longest_list &&
                                       all.longest_list >= 2 && all.longest_list <= 4;
        Shape* list = model_.add(holds_coordinates ? Kind::array : Kind::list, {element});
        list->length = holds_coordinates ? all.longest_list : 0;
        return list;
    }

    Shape* type_of_objects(const Groups& groups, int depth) {
        // These say nothing about their family, and would tie unrelated ones together.
        if (std::ranges::all_of(groups, [](const Group* group) {
                return group->keys.empty() && group->map_values == nullptr;
            })) {
            return model_.add(Kind::map, {model_.add(Kind::any)});
        }
        Shape* known = nullptr;
        Groups fresh;
        std::size_t family = families_.of(*groups.front());
        for (const Group* group : groups) {
            if (const auto made = made_.find(group); made != made_.end()) {
                is_final_ = is_final_ && (known == nullptr || known == made->second);
                known = made->second;
            } else {
                fresh.push_back(group);
            }
            family = families_.unite(family, families_.of(*group));
        }
        if (known != nullptr && fresh.empty()) {
            return known;
        }
        is_final_ = is_final_ && known == nullptr;
        Shape* shape = model_.add(Kind::any);
        const Table& table =
            tables_.emplace_back(known != nullptr ? fresh : families_.members(family));
        for (const Group* group : table.groups) {
            made_.emplace(group, shape);
        }
        fill(*shape, table, depth);
        return shape;
    }

    void fill(Shape& shape, const Table& table, int depth) {
        const bool has_ids = !table.map_values.empty();
        const auto split = has_ids ? std::nullopt : find_split(table);
        const auto is_too_wide = [](const Table& part) {
            return part.columns.size() > most_members;
        };
        const bool has_tag = split && split->tag;
        if ((!has_tag && is_map(table)) ||
            (split ? std::ranges::any_of(split->parts, is_too_wide) : is_too_wide(table))) {
            shape.kind = Kind::map;
            shape.parts = {type_at(table.all_values(), depth + 1)};
            return;
        }
        unite_with_a_like_one(table);
        if (!split) {
            fill_record(shape, table, std::nullopt, depth);
            return;
        }
        shape.kind = Kind::choice;
        for (std::size_t i = 0; i < split->parts.size(); ++i) {
            Shape& record = *shape.parts.emplace_back(model_.add(Kind::record));
            fill_record(record, split->parts[i], split->tag, depth);
            if (i < split->tag_values.size()) {
                const std::string text(split->tag_values[i]);
                const bool is_text = traits_of(table.find(*split->tag)->values) == is_string;
                record.constants.push_back(
                    {std::string(*split->tag), is_text ? Value(text) : Value(std::stoll(text))});
            }
        }
    }

    void fill_record(Shape& record, const Table& table, std::optional<std::string_view> tag,
                     int depth) {
        record.kind = Kind::record;
        for (const Column& column : table.columns) {
            if (column.key != tag) {
                Shape* shape = type_at(column.values, depth + 1);
                record.fields.push_back(
                    {std::string(column.key), shape, column.count == table.count});
            }
        }
    }

    /// Looks only at the first few types that have one of the same keys, to stay linear.
    void unite_with_a_like_one(const Table& table) {
        constexpr std::size_t most_for_a_key = 8;
        if (!looks_for_likeness_) {
            return;
        }
        std::vector<const Table*> tried;
        for (const Column& column : table.columns) {
            for (const Table* other : tables_by_key_[column.key]) {
                if (tried.size() == 4 * most_for_a_key || std::ranges::count(tried, other) > 0) {
                    continue;
                }
                if (are_alike(table, *tried.emplace_back(other))) {
                    families_.unite(families_.of(*table.groups.front()),
                                    families_.of(*other->groups.front()));
                    is_final_ = false;
                    return;
                }
            }
        }
        for (const Column& column : table.columns) {
            if (auto& tables = tables_by_key_[column.key]; tables.size() < most_for_a_key) {
                tables.push_back(&table);
            }
        }
    }

    Families& families_;
    Model& model_;
    bool looks_for_likeness_;
    bool is_final_ = true;
    std::unordered_map<const Group*, Shape*> made_;
    std::deque<Table> tables_;
    std::unordered_map<std::string_view, std::vector<const Table*>> tables_by_key_;
};

} // namespace

Shape* infer_type(const Survey& survey, Model& model) {
    // Later passes only follow up on what the earlier ones have united.
    constexpr int most_passes_that_look = 8;
    Families families(survey.group_count());
    const std::size_t shapes_before = model.shapes.size();
    for (int number = 0;; ++number) {
        model.shapes.resize(shapes_before);
        Pass pass(families, model, number < most_passes_that_look);
        Shape* root = pass.type_at({&survey.root()}, 0);
        if (pass.is_final()) {
            return root;
        }
    }
}

} // namespace jsonplug::generator
