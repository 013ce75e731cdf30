// The laws of docs/contract.md, each as one property of all the animals of the zoo.
#include "laws/zoo.hpp"
#include "robustness/heap.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/codec/exact_number.hpp>
#include <jsonplug/patch.hpp>

namespace jsonplug::test {
namespace {

/// Calls `check` with each animal and some seeds.
void for_each_animal(std::uint64_t seeds,
                     const std::function<void(const Animal&, std::uint64_t)>& check) {
    REQUIRE(zoo().size() >= 100);
    std::uint64_t seed = 0;
    for (const Animal& animal : zoo()) {
        for (std::uint64_t round = 0; round < seeds; ++round) {
            INFO(animal.name << ", seed " << ++seed);
            check(animal, seed);
        }
    }
}

Value document_of(const Animal& animal, const std::shared_ptr<void>& object) {
    return Value::parse(builtin().serialize(animal.type, object.get()), {.verbatim = true});
}

Value document_of(const Animal& animal, std::uint64_t seed) {
    return document_of(animal, animal.make(seed, 0));
}

bool is_format(const Serializer& serializer) {
    return std::ranges::find(all_backends(), serializer) == all_backends().end();
}

/// Tells whether two JSON texts have the same tokens. A number may be spelt in another way.
class Tokens {
public:
    explicit Tokens(std::string_view json) {
        reference_parse(json, EventSink(sink_of(*this))).value();
    }

    bool null() { return add("null"); }
    bool boolean(bool value) { return add(value ? "true" : "false"); }
    static bool int64(std::int64_t /*value*/) { return false; }
    static bool uint64(std::uint64_t /*value*/) { return false; }
    static bool real(double /*value*/) { return false; }
    bool string(std::string_view text) { return add("\"" + std::string(text)); }
    bool key(std::string_view text) { return string(text); }
    bool begin_array() { return add("["); }
    bool end_array() { return add("]"); }
    bool begin_object() { return add("{"); }
    bool end_object() { return add("}"); }

    /// A real of up to 17 digits means its nearest double.
    bool number(std::string_view text) {
        const codec::ExactNumber exact(text);
        const double nearest = std::strtod(std::string(text).c_str(), nullptr);
        const bool is_real = text.find_first_of(".eE") != std::string_view::npos;
        if (is_real && exact.count() <= 17 && (nearest != 0 || exact.count() == 0)) {
            return add("real " + Value(nearest).dump());
        }
        std::string digits = exact.is_negative() ? "-" : "";
        for (std::size_t i = 0; i < exact.count(); ++i) {
            digits += exact[i];
        }
        return add(digits + " at " + std::to_string(exact.point()));
    }

    std::vector<std::string> all;

private:
    bool add(std::string token) {
        all.push_back(std::move(token));
        return true;
    }
};

template <class Tree> void check_passing_through(const std::string& text) {
    for (const Serializer& each : all_serializers()) {
        INFO(each->name() << " passing on " << text);
        const Tree tree = (is_format(each) ? builtin() : *each).template deserialize<Tree>(text);
        const Result<std::string> written = each->try_serialize(tree);
        if (written) {
            auto tokens = Tokens(builtin().serialize(each->deserialize<Tree>(*written))).all;
            auto expected = Tokens(text).all;
            // TOML puts a table's plain values first.
            if (each->name() == "toml") {
                std::ranges::sort(tokens);
                std::ranges::sort(expected);
            }
            REQUIRE(tokens == expected);
        } else {
            REQUIRE((is_format(each) && written.error().code == ErrorCode::out_of_range));
        }
    }
}

/// What a merge of this patch should make of the document, by way of a plain model.
Result<std::shared_ptr<void>> modelled(const Animal& animal, Value document, const Value& patch) {
    apply_merge_patch(document, patch);
    return builtin().try_deserialize(document.dump(), animal.type);
}

/// The merge patch that leads from one document to another.
Value difference(const Value& from, const Value& to) {
    if (!from.is_object() || !to.is_object()) {
        return to;
    }
    Object patch;
    for (const auto& [key, value] : to.object()) {
        if (!from.contains(key) || first_difference(from[key], value)) {
            patch[key] = from.contains(key) ? difference(from[key], value) : value;
        }
    }
    for (const auto& [key, value] : from.object()) {
        if (!to.contains(key)) {
            patch[key] = nullptr;
        }
    }
    return patch;
}

struct Work {
    std::size_t allocations;
    std::size_t bytes;
    std::size_t conversions;
};

Work work_of(const std::function<void()>& job) {
    job();
    const Work before{heap::allocations(), heap::in_use(), conversions};
    heap::reset_peak();
    job();
    return {heap::allocations() - before.allocations, heap::peak() - before.bytes,
            conversions - before.conversions};
}

} // namespace

TEST_CASE("the backend changes neither the value nor the error") {
    for_each_animal(2, [](const Animal& animal, std::uint64_t seed) {
        Random random(seed);
        for (const Spot& spot : spots_in(document_of(animal, seed))) {
            const std::string other = one_of<std::string>(
                random, {any_number(random), any_json(random, 0), Value(any_text(random)).dump(),
                         "null", "-0", "2.99999999999999999"});
            const bool repeats = !spot.key.empty() && below(random, 4) == 0;
            const std::string text =
                spot.with_value(repeats ? spot.value.dump() + "," + spot.key + other : other);
            static_cast<void>(read_everywhere(animal.type, text, {.may_decline = true}));
        }
    });
}

TEST_CASE("what is written reads back equal, or the write is refused") {
    std::map<std::string, std::size_t> written;
    for_each_animal(6, [&](const Animal& animal, std::uint64_t seed) {
        const auto object = animal.make(seed, 0);
        for (const Serializer& each : all_serializers()) {
            const Result<std::string> bytes = each->try_serialize(animal.type, object.get());
            INFO(each->name() << ": " << (bytes ? *bytes : bytes.error().message()));
            REQUIRE((bytes || is_format(each)));
            if (bytes) {
                ++written[each->name()];
                REQUIRE(
                    animal.are_equal(each->deserialize(*bytes, animal.type).get(), object.get()));
                const auto reused = animal.make(seed + 1000, 0);
                each->deserialize_into(*bytes, animal.type, reused.get());
                REQUIRE(animal.are_equal(reused.get(), object.get()));
            }
        }
    });
    for (const Serializer& each : all_serializers()) {
        CHECK(written[each->name()] > 4 * zoo().size());
    }
}

TEST_CASE("what passes through is not changed") {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        const std::string text = "{\"all\":" + any_json(random) + "}";
        check_passing_through<Value>(text);
        check_passing_through<Document>(text);
        check_passing_through<RawJson>(text);
        REQUIRE(builtin().serialize(builtin().deserialize<Document>(text, {.verbatim = true})) ==
                text);
    }
}

TEST_CASE("nothing that was given is dropped in silence") {
    for_each_animal(2, [](const Animal& animal, std::uint64_t seed) {
        const auto require_noticed = [&](const std::string& with, const std::string& without) {
            INFO(with << " against " << without);
            const auto more = read_everywhere(animal.type, with, {.may_decline = true});
            const auto less = builtin().try_deserialize(without, animal.type);
            REQUIRE_FALSE((more && less && animal.are_equal(more->get(), less->get())));
        };
        const auto object = animal.make(seed, 0);
        for (const Spot& spot : spots_in(document_of(animal, object))) {
            const std::string value = spot.value.dump();
            if (spot.value.is_integer() && animal.name.find("by shape") == std::string::npos) {
                require_noticed(spot.with_value(value + ".00000000000000000001"),
                                spot.with_value(value));
            }
            if (spot.key.empty()) {
                continue;
            }
            const std::string other = spot.value.is_number() ? "1234" : "\"other\"";
            require_noticed(spot.with_value(other + "," + spot.key + value),
                            spot.with_value(value));

            const auto without = builtin().try_deserialize(spot.with_members(""), animal.type);
            if (std::string key = spot.key;
                key.size() >= 6 && !spot.value.is_null() &&
                !(without && animal.are_equal(without->get(), object.get()))) {
                key[1] = static_cast<char>(key[1] ^ 0x20);
                require_noticed(spot.with_members(key + value), spot.with_members(""));
            }
        }
    });
}

TEST_CASE("a merge changes what its patch names, all of it or nothing") {
    constexpr int kept = 7;
    for_each_animal(6, [&](const Animal& animal, std::uint64_t seed) {
        const Serializer& each = all_serializers()[seed % all_serializers().size()];
        const auto object = animal.make(seed, kept);
        const Value before = document_of(animal, object);
        Value patch = difference(before, document_of(animal, seed + 1000));
        const auto merge = [&] {
            const Result<std::string> bytes = each->try_serialize(patch);
            return (bytes ? *each : builtin())
                .try_merge_into(bytes ? *bytes : patch.dump(), animal.type, object.get());
        };
        INFO(each->name() << " merging " << patch << " into " << before);
        for (const Value& guard : {Value(13), Value("no number")}) {
            patch["guard"] = guard;
            REQUIRE_FALSE(merge().has_value());
            REQUIRE(animal.are_equal(object.get(), animal.make(seed, kept).get()));
        }

        patch.erase("guard");
        const auto expected = modelled(animal, before, patch);
        const Result<void> merged = merge();
        INFO((merged ? "merged" : merged.error().message()));
        if (!merged) {
            // Only what is made anew could lose its skipped members.
            REQUIRE((!expected ||
                     (!animal.is_merged_in_place && merged.error().code == ErrorCode::config)));
            REQUIRE(animal.are_equal(object.get(), animal.make(seed, kept).get()));
            return;
        }
        REQUIRE(expected.has_value());
        const Value after = document_of(animal, object);
        REQUIRE(after == document_of(animal, *expected));
        if (animal.is_merged_in_place && after == document_of(animal, seed + 1000)) {
            REQUIRE(animal.are_equal(object.get(), animal.make(seed + 1000, kept).get()));
        }
    });
}

TEST_CASE("no value leaks through an error") {
    std::size_t errors = 0;
    for_each_animal(1, [&](const Animal& animal, std::uint64_t seed) {
        for (const Spot& spot : spots_in(document_of(animal, seed))) {
            for (const char* marker : {"\"x98765x\"", "\"98765\"", "98765432109876543210",
                                       "0.98765", "[\"98765\"]", "x98765"}) {
                const std::string text = spot.with_value(marker);
                const Result<Value> value = builtin().try_deserialize<Value>(text);
                for (const Serializer& each : all_serializers()) {
                    const Result<std::string> bytes = is_format(each) && value
                                                          ? each->try_serialize(*value)
                                                          : Result<std::string>(text);
                    const auto read =
                        bytes ? each->try_deserialize(*bytes, animal.type) : bytes.error();
                    if (!read) {
                        ++errors;
                        INFO(each->name() << " reading " << text << ": " << read.error().message());
                        REQUIRE(read.error().message().find("98765") == std::string::npos);
                    }
                }
            }
        }
    });
    CHECK(errors > 1000);
}

TEST_CASE("time and memory are linear in the input, good or bad") {
    for_each_animal(1, [](const Animal& animal, std::uint64_t seed) {
        const bool is_map = animal.path == "/value/k";
        if (!is_map && animal.path != "/value/0") {
            return;
        }
        const Value element = document_of(animal, seed).at_pointer(animal.path);
        const auto document = [&](int count, int guard) {
            Value all;
            for (int index = 0; index < count; ++index) {
                is_map ? void(all[std::to_string(index)] = element) : all.push_back(element);
            }
            return Value(Object{{"value", all}, {"guard", guard}});
        };
        for (const Serializer& each : all_serializers()) {
            for (const int guard : {0, 13}) {
                const auto work_for = [&](int count) {
                    const Result<std::string> bytes = each->try_serialize(document(count, guard));
                    return work_of([&] {
                        if (bytes) {
                            REQUIRE(each->try_deserialize(*bytes, animal.type).has_value() ==
                                    (guard == 0));
                            static_cast<void>(each->try_merge_into(*bytes, animal.type,
                                                                   animal.make(seed, 0).get()));
                        }
                    });
                };
                INFO(each->name() << " with the guard " << guard);
                const Work small = work_for(10);
                const Work large = work_for(100);
                REQUIRE(large.allocations <= 12 * small.allocations);
                REQUIRE(large.bytes <= 20 * small.bytes);
                REQUIRE(large.conversions <= 10 * small.conversions);
            }
        }
    });
}

} // namespace jsonplug::test
