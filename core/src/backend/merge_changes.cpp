#include "backend/merge_changes.hpp"

#include "backend/immutables.hpp"
#include "backend/set_aside.hpp"
#include "types/exceptions.hpp"

#include <ranges>

namespace jsonplug::detail {
namespace {

void erase_key(const MergePlace& map, std::string_view key) {
    succeeded([&](Context& context) {
        return map.type->map.erase(map.object(), key.data(), key.size(), context);
    });
}

} // namespace

void* entry_of(const Node& map, void* object, std::string_view key) {
    bool repeated = false;
    return succeeded([&](Context& context) {
        return map.map.insert(object, key.data(), key.size(), &repeated, context);
    });
}

MergeChanges::MergeChanges(const ReadOptions& options, const Node& type)
    : options_(options), has_immutables_(holds_immutable(type)) {}

void MergeChanges::replace(const MergePlace& at, const Value& value) {
    at.run([&] { try_apart(*at.type, value); });
    if (!at.type->is_constant) {
        change_whole(at, reading(at, value));
    }
}

void MergeChanges::restore(const MergePlace& at, const Field& field) {
    change_whole(at, [this, &field, at] {
        keep_old(at);
        succeeded([&](Context& context) { return field.restore(at.object(), context); });
    });
}

void MergeChanges::unshare(const MergePlace& at) {
    const auto copy = [this, at] {
        const TypePlan& pointer = plan_of(*at.type);
        const std::shared_ptr<void> old = moved_from(pointer, at.object());
        undoing_.emplace_back([&pointer, at, old] {
            pointer.destroy(at.object());
            pointer.move(at.object(), old.get());
        });
        succeeded([&](Context& context) {
            return pointer.nullable.copy(at.object(), old.get(), context);
        });
    };
    changes_.push_back({at, copy});
}

void MergeChanges::add_entry(const MergePlace& map, const MergePlace& entry, const std::string& key,
                             const Value& value) {
    entry.run([&] { try_apart(*entry.type, value); });
    const auto add = [this, map, entry, key] {
        entry.object();
        undoing_.emplace_back([map, key] { erase_key(map, key); });
    };
    changes_.push_back({map, add});
    // It has no value yet that could be immutable.
    changes_.push_back({entry, reading(entry, value)});
}

void MergeChanges::erase_entry(const MergePlace& map, const MergePlace& entry,
                               const std::string& key) {
    const auto erase = [this, map, entry, key] {
        keep_old(entry, false);
        erase_key(map, key);
    };
    changes_.push_back({map, erase});
}

void MergeChanges::check(const MergePlace& record) {
    may_be_refused_ = true;
    const auto run_check = [record] {
        succeeded([&](Context& context) { return record.type->check(record.object(), context); });
    };
    changes_.push_back({record, run_check});
}

void MergeChanges::in_member(const MergePlace& at, const Field& field,
                             const std::function<void()>& plan) {
    field.is_immutable ? watch(at, true, plan) : plan();
}

void MergeChanges::drop_from(std::size_t first) {
    changes_.erase(changes_.begin() + static_cast<std::ptrdiff_t>(first), changes_.end());
}

void MergeChanges::apply() {
    try {
        for (const auto& [at, change] : changes_) {
            at.run(change);
        }
    } catch (...) {
        for (const auto& undo : undoing_ | std::views::reverse) {
            undo();
        }
        throw;
    }
}

/// Reads the value into an object of its own, which finds any mistake in the data.
void MergeChanges::try_apart(const Node& declared, const Value& value) {
    const Node& type = for_creating(declared);
    if (type.construct != nullptr || type.is_constant) {
        read_value(value, type, type.is_constant ? nullptr : make_object(type).get(), options_)
            .value();
        return;
    }
    // A setter, which needs the whole struct.
    may_be_refused_ = true;
    if (type.inner != nullptr) {
        try_apart(*type.inner, value);
    }
}

std::function<void()> MergeChanges::reading(const MergePlace& at, const Value& value) {
    return [this, at, value] {
        keep_old(at);
        read_value(value, *at.type, at.object(), options_).value();
    };
}

void MergeChanges::change_whole(const MergePlace& at, std::function<void()> make) {
    const auto plan = [&] { changes_.push_back({at, std::move(make)}); };
    if (has_immutables_ && holds_immutable(*at.type)) {
        watch(at, false, plan);
    } else {
        plan();
    }
}

/// Puts a check around the changes that `plan` adds: of the value if it is immutable, and else of
/// the immutable members inside it.
void MergeChanges::watch(const MergePlace& at, bool is_immutable,
                         const std::function<void()>& plan) {
    may_be_refused_ = true;
    const auto before = std::make_shared<Value>();
    changes_.push_back({at, [at, before] { *before = at.written(); }});
    plan();
    const auto compare = [at, before, is_immutable] {
        const Value after = at.written();
        if (const auto path = is_immutable && *before != after
                                  ? ""
                                  : changed_immutable(*at.type, *before, after)) {
            throw Error(ErrorCode::invalid_value,
                        "the member is immutable, and the patch would change it", *path);
        }
    };
    changes_.push_back({at, compare});
}

/// Comes before a change.
void MergeChanges::keep_old(const MergePlace& at, bool stays) {
    if (may_be_refused_) {
        undoing_.emplace_back(
            [at, put_back = set_aside(*at.type, at.object(), stays)] { put_back(at.object()); });
    }
}

} // namespace jsonplug::detail
