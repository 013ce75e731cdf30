// The JSON Patch between two values.
#include "dynamic/value_pairs.hpp"

#include <jsonplug/patch.hpp>

#include <algorithm>

namespace jsonplug::detail {
namespace {

class Differ {
public:
    Differ(const Value& from, const Value& to) : pairs_(from, to) {}

    Array run() && {
        while (!pairs_.empty()) {
            const auto [from, to] = pairs_.next();
            if (from->is_array() && to->is_array()) {
                arrays(*from, *to);
            } else if (from->is_object() && to->is_object()) {
                objects(*from, *to);
            } else if (*from != *to) {
                operation("replace", pairs_.path())["value"] = *to;
            }
        }
        return std::move(patch_);
    }

private:
    Value& operation(const char* verb, std::string path) {
        return patch_.emplace_back(Object{{"op", verb}, {"path", std::move(path)}});
    }

    void add(const Value& to, std::size_t position) {
        operation("add", ValuePairs::path_to(pairs_.path(), to, position))["value"] =
            child_at(to, position);
    }

    void remove(const Value& from, std::size_t position) {
        operation("remove", ValuePairs::path_to(pairs_.path(), from, position));
    }

    /// Leaving out what both end with makes one insertion or removal one operation.
    void arrays(const Value& from, const Value& to) {
        std::size_t from_end = from.size();
        std::size_t to_end = to.size();
        while (from_end != to_end && std::min(from_end, to_end) > 0 &&
               from[from_end - 1] == to[to_end - 1]) {
            --from_end;
            --to_end;
        }
        for (std::size_t i = from_end; i-- > to_end;) {
            remove(from, i);
        }
        for (std::size_t i = from_end; i < to_end; ++i) {
            add(to, i);
        }
        for (std::size_t i = std::min(from_end, to_end); i-- > 0;) {
            pairs_.add({&from[i], &to[i]}, from, i);
        }
    }

    void objects(const Value& from, const Value& to) {
        for (std::size_t i = from.size(); i-- > 0;) {
            const Member& member = from.object().begin()[i];
            if (const Value* counterpart = to.object().find(member.key)) {
                pairs_.add({&member.value, counterpart}, from, i);
            } else {
                remove(from, i);
            }
        }
        for (std::size_t i = 0; i < to.size(); ++i) {
            if (!from.contains(to.object().begin()[i].key)) {
                add(to, i);
            }
        }
    }

    ValuePairs pairs_;
    Array patch_;
};

} // namespace

Value Diff::operator()(const Value& from, const Value& to) const {
    return Differ(from, to).run();
}

} // namespace jsonplug::detail
