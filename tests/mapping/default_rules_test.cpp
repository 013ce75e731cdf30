// Rules for all structs of a namespace.
#include "core/everywhere.hpp"

using namespace jsonplug::rule;

namespace shop {

template <class T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) {
    return rules(camel_case, all_defaulted);
}

enum class Stock { in_stock };

struct Item {
    int item_id = 1;
    Stock its_stock = Stock::in_stock;
};

struct Order {
    int order_id = 1;
    int line_count = 2;
};
constexpr auto jsonplug_rules(jsonplug::For<Order>) {
    return rules(kebab_case, field<&Order::order_id>.named("ID"));
}

template <class T> struct Page {
    T first_entry{};
};

namespace admin {
struct Audit {
    int audit_id = 1;
};
} // namespace admin

namespace billing {
using shop::jsonplug_default_rules;
struct Bill {
    int bill_id = 1;
};
} // namespace billing

} // namespace shop

namespace transport {

template <class T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) {
    return rules(pascal_case);
}

template <class T, int Size> struct Parcel {
    T its_content{};
};
template <class T> struct Sealed final {
    T its_content{};
};

} // namespace transport

namespace plain {
struct Listed;
template <jsonplug::AnyOf<Listed> T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) {
    return rules(kebab_case);
}
struct Listed {
    int its_id = 1;
};
template <class T> struct Box {
    T its_content{};
};
} // namespace plain

template <class T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) {
    return rules(screaming_snake_case);
}

struct GlobalLimit {
    int most_items = 1;
};

namespace jsonplug::test {

TEST_CASE("default rules serve the structs of their namespace, after a struct's own") {
    CHECK(rewrite<shop::Item>("{}") == R"({"itemId":1,"itsStock":"in_stock"})");
    CHECK(rewrite<shop::Order>("{}") == R"({"ID":1,"line-count":2})");
    CHECK(write(shop::Page<GlobalLimit>{}) == R"({"firstEntry":{"MOST_ITEMS":1}})");
}

TEST_CASE("an inner namespace has default rules only if it asks for them") {
    CHECK(write(shop::admin::Audit{}) == R"({"audit_id":1})");
    CHECK(write(shop::billing::Bill{}) == R"({"billId":1})");
}

TEST_CASE("AnyOf limits default rules to some structs") {
    CHECK(write(plain::Box<plain::Listed>{}) == R"({"its_content":{"its-id":1}})");
}

TEST_CASE("default rules do not reach another namespace's templates") {
    using shop::billing::Bill;
    CHECK(write(plain::Box<Bill>{}) == R"({"its_content":{"billId":1}})");
    CHECK(write(transport::Parcel<Bill, 1>{}) == R"({"ItsContent":{"billId":1}})");
    CHECK(write(transport::Sealed<Bill>{}) == R"({"ItsContent":{"billId":1}})");
}

} // namespace jsonplug::test
