#pragma once

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

#include <map>

// A type with unions, classes and checks, for the fuzzers and the tests of failing allocations.
namespace jsonplug::test::application {

struct Figure {
    virtual ~Figure() = default;
};
struct Circle : Figure {
    int r = 0;
};
BOOST_DESCRIBE_STRUCT(Circle, (Figure), (r))
struct Group : Figure {
    std::vector<std::unique_ptr<Figure>> parts;
};
BOOST_DESCRIBE_STRUCT(Group, (Figure), (parts))

constexpr auto jsonplug_rules(For<Figure>) {
    using namespace rule;
    return rules(tag("op"), derived_class<Circle>(1), derived_class<Group>(2));
}

class Owner {
public:
    Owner(int number, std::string name) : number_(number), name_(std::move(name)) {
        if (name_.empty()) {
            throw ConversionError("an owner needs a name");
        }
    }
    int number() const { return number_; }
    const std::string& name() const { return name_; }

private:
    int number_;
    std::string name_;
};
constexpr auto jsonplug_rules(For<Owner>) {
    return rule::rules(rule::constructor<&Owner::number, &Owner::name>("id", "name"));
}

class Caption {
public:
    const std::string& text() const { return text_; }
    void set_text(std::string text) { text_ = std::move(text); }

private:
    std::string text_;
};
constexpr auto jsonplug_rules(For<Caption>) {
    using namespace rule;
    return rules(accessors<&Caption::text, &Caption::set_text>("text").max_size(40).defaulted());
}

struct Range {
    int from = 0;
    int to = 0;
    bool is_ordered() const { return from <= to; }
};
constexpr auto jsonplug_rules(For<Range>) {
    using namespace rule;
    return rules(field<&Range::from>.min(0), field<&Range::to>.max(999),
                 checked_by<&Range::is_ordered>);
}

struct Edit;
struct Insert {
    std::string text;
    std::optional<int> at;
};
struct Replace {
    std::string text;
    Range range;
};
constexpr auto jsonplug_rules(For<Replace>) {
    return rule::rules(rule::field<&Replace::range>.flatten());
}
struct Batch {
    std::vector<Edit> edits;
};
constexpr auto jsonplug_rules(For<Batch>) {
    return rule::rules(rule::constant_key("kind", "batch"), rule::ignore_key_case);
}
struct Edit : std::variant<Insert, Replace, Batch, std::uint8_t, double, std::vector<Edit>,
                           std::map<int, Edit>> {
    using variant::variant;
};

enum class Unit : std::uint8_t { pixel, point };
using Size = std::variant<Range, Unit>;
constexpr auto jsonplug_rules(For<Size>) {
    return rule::rules(rule::tag_as_key);
}

struct Drawing {
    std::unique_ptr<Figure> figure;
    std::vector<Owner> owners;
    std::map<std::string, Caption> captions;
    std::vector<Edit> edits;
    std::optional<Size> size;
    int zoom = 100;
    std::chrono::sys_time<std::chrono::milliseconds> saved;
    std::optional<Document> extra;
};
constexpr auto jsonplug_rules(For<Drawing>) {
    using namespace rule;
    return rules(all_defaulted, field<&Drawing::zoom>.null_as_default().min(1),
                 field<&Drawing::owners>.max_size(3),
                 field<&Drawing::saved>.epoch<std::chrono::milliseconds>());
}

} // namespace jsonplug::test::application
