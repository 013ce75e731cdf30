// Looking into a Value, and changing one level of it.
#include "dynamic/access_errors.hpp"
#include "text/wording.hpp"

#include <jsonplug/value.hpp>

#include <array>
#include <utility>

namespace jsonplug {
namespace {

using detail::no_element;
using detail::no_member;
using detail::wrong_kind;

template <class Held> const Held& held(const Value& value, const char* expected) {
    const Held* content = std::get_if<Held>(&value.storage());
    if (content == nullptr) {
        throw wrong_kind(expected, value.kind());
    }
    return *content;
}

/// The object in which to look for `key`.
const Object& object_for(std::string_view key, const Value& value) {
    if (!value.is_object()) {
        throw no_member(key, value.kind());
    }
    return value.object();
}

template <class Container> Value& made_if_null(Value& value) {
    if (value.is_null()) {
        value = Container();
    }
    return value;
}

/// The distance from `begin` to `end`.
std::size_t length_of(const Value& value) noexcept {
    if (const auto* elements = std::get_if<Array>(&value.storage())) {
        return elements->size();
    }
    const auto* members = std::get_if<Object>(&value.storage());
    return members != nullptr ? members->size() : value.is_null() ? 0 : 1;
}

void require_element(const Value& value, const char* which) {
    if (value.is_null()) {
        throw wrong_kind(std::string("a value with a ") + which + " element", value.kind());
    }
    if (value.empty()) {
        throw Error(ErrorCode::wrong_length, std::string("there is no ") + which +
                                                 " element in an empty " + value.type_name());
    }
}

} // namespace

Value::Kind Value::kind() const noexcept {
    constexpr std::array<Kind, std::variant_size_v<Storage>> by_index{
        Kind::null,    Kind::boolean, Kind::integer, Kind::integer, Kind::real,
        Kind::integer, Kind::string,  Kind::array,   Kind::object,  Kind::real};
    return by_index[storage_.index()];
}

const char* Value::type_name() const noexcept {
    constexpr std::array names{"null", "boolean", "number", "number", "string", "array", "object"};
    return names[static_cast<std::size_t>(kind())];
}

bool Value::is_number_unsigned() const noexcept {
    const auto* integer = std::get_if<std::int64_t>(&storage_);
    return integer != nullptr ? *integer >= 0 : holds<std::uint64_t>();
}

const std::string& Value::string() const& {
    return held<std::string>(*this, "a string");
}

const Array& Value::array() const& {
    return held<Array>(*this, "an array");
}

const Object& Value::object() const& {
    return held<Object>(*this, "an object");
}

std::string& Value::string() & {
    return const_cast<std::string&>(std::as_const(*this).string());
}

Array& Value::array() & {
    return const_cast<Array&>(std::as_const(*this).array());
}

Object& Value::object() & {
    return const_cast<Object&>(std::as_const(*this).object());
}

std::size_t Value::size() const {
    if (is_primitive() && !is_null()) {
        throw wrong_kind("an array or an object", kind());
    }
    return length_of(*this);
}

bool Value::empty() const noexcept {
    return length_of(*this) == 0;
}

bool Value::contains(std::string_view key) const noexcept {
    return find(key) != end();
}

Value::iterator Value::find(std::string_view key) noexcept {
    const auto* members = std::get_if<Object>(&storage_);
    return members != nullptr ? iterator_at(members->position_of(key)) : end();
}

Value::const_iterator Value::find(std::string_view key) const noexcept {
    return const_cast<Value&>(*this).find(key);
}

const Value* Value::member_unless_null(std::string_view key) const {
    const Value* member = object_for(key, *this).find(key);
    return member == nullptr || member->is_null() ? nullptr : member;
}

void detail::rethrow_under(std::string_view key) {
    try {
        throw;
    } catch (const Error& error) {
        std::string path;
        detail::append_to_pointer(path, key);
        throw Error(error.code, error.reason, path + error.path);
    }
}

std::string Value::value(std::string_view key, const char* fallback) const {
    return std::string(value(key, std::string_view(fallback == nullptr ? "" : fallback)));
}

Value& Value::operator[](std::string_view key) & {
    return const_cast<Object&>(object_for(key, made_if_null<Object>(*this)))[key];
}

const Value& Value::operator[](std::string_view key) const& {
    return at(key);
}

Value& Value::operator[](std::size_t index) & {
    return at(index);
}

const Value& Value::operator[](std::size_t index) const& {
    return at(index);
}

Value& Value::at(std::string_view key) & {
    return const_cast<Value&>(std::as_const(*this).at(key));
}

const Value& Value::at(std::string_view key) const& {
    const const_iterator member = find(key);
    if (member == end()) {
        throw no_member(key, kind());
    }
    return *member;
}

Value& Value::at(std::size_t index) & {
    return const_cast<Value&>(std::as_const(*this).at(index));
}

const Value& Value::at(std::size_t index) const& {
    const auto* elements = std::get_if<Array>(&storage_);
    if (elements == nullptr || index >= elements->size()) {
        throw no_element(index, kind(), length_of(*this));
    }
    return (*elements)[index];
}

Value::iterator Value::iterator_at(std::size_t index) noexcept {
    if (auto* members = std::get_if<Object>(&storage_)) {
        return {nullptr, members->members_.data(), index};
    }
    auto* elements = std::get_if<Array>(&storage_);
    return {elements != nullptr ? elements->data() : this, nullptr, index};
}

/// Of a place from `begin` to `end`. Any other is refused.
std::size_t Value::index_of(const_iterator position) const {
    const const_iterator first = begin();
    if (position.elements_ != first.elements_ || position.members_ != first.members_ ||
        position < first || position > end()) {
        throw Error(ErrorCode::out_of_range, "the iterator does not belong to this value");
    }
    return static_cast<std::size_t>(position - first);
}

Value::iterator Value::begin() noexcept {
    return iterator_at(0);
}

Value::iterator Value::end() noexcept {
    return iterator_at(length_of(*this));
}

Value::const_iterator Value::begin() const noexcept {
    return const_cast<Value&>(*this).begin();
}

Value::const_iterator Value::end() const noexcept {
    return const_cast<Value&>(*this).end();
}

Value::const_iterator Value::cbegin() const noexcept {
    return begin();
}

Value::const_iterator Value::cend() const noexcept {
    return end();
}

Value& Value::front() & {
    return const_cast<Value&>(std::as_const(*this).front());
}

const Value& Value::front() const& {
    require_element(*this, "first");
    return *begin();
}

Value& Value::back() & {
    return const_cast<Value&>(std::as_const(*this).back());
}

const Value& Value::back() const& {
    require_element(*this, "last");
    return end()[-1];
}

detail::ValueItems<Value&> Value::items() & noexcept {
    return {*this};
}

detail::ValueItems<const Value&> Value::items() const& noexcept {
    return {*this};
}

detail::ValueItems<Value> Value::items() && noexcept {
    return {std::move(*this)};
}

detail::ValueItems<Value> Value::items() const&& {
    return {*this};
}

void Value::push_back(Value element) {
    made_if_null<Array>(*this).array().push_back(std::move(element));
}

Value::iterator Value::insert(const_iterator position, Value element) {
    const std::size_t index = index_of(position);
    Array& elements = array();
    elements.insert(elements.begin() + position.index_, std::move(element));
    return iterator_at(index);
}

Value::iterator Value::insert(const_iterator position, const_iterator first, const_iterator last) {
    const std::size_t index = index_of(position);
    // They may be this array's own.
    Array copies(first, last);
    Array& elements = array();
    elements.insert(elements.begin() + position.index_, std::make_move_iterator(copies.begin()),
                    std::make_move_iterator(copies.end()));
    return iterator_at(index);
}

std::pair<Value::iterator, bool> Value::emplace(std::string_view key, Value value) {
    if (const iterator member = find(key); member != end()) {
        return {member, false};
    }
    (*this)[key] = std::move(value);
    return {end() - 1, true};
}

void Value::update(Value other, bool merge_objects) {
    Object& others = other.object();
    std::vector pending{std::pair(&made_if_null<Object>(*this).object(), &others)};
    while (!pending.empty()) {
        const auto [target, source] = pending.back();
        pending.pop_back();
        // Adding a key may move the others, so all are added before any is pointed to.
        for (const Member& member : *source) {
            (*target)[member.key];
        }
        for (Member& member : source->members_) {
            Value& own = (*target)[member.key];
            if (merge_objects && own.is_object() && member.value.is_object()) {
                pending.emplace_back(&own.object(), &member.value.object());
            } else {
                own = std::move(member.value);
            }
        }
    }
}

std::size_t Value::erase(std::string_view key) {
    return const_cast<Object&>(object_for(key, *this)).erase(key) ? 1 : 0;
}

void Value::erase(std::size_t index) {
    at(index); // Refuses a missing element by its index.
    erase(iterator_at(index));
}

Value::iterator Value::erase(const_iterator position) {
    if (index_of(position) == length_of(*this)) {
        throw Error(ErrorCode::out_of_range, "there is nothing to erase at end()");
    }
    return erase(position, position + 1);
}

Value::iterator Value::erase(const_iterator first, const_iterator last) {
    const std::size_t index = index_of(first);
    if (index_of(last) < index) {
        throw Error(ErrorCode::out_of_range, "the range ends before it begins");
    }
    if (auto* members = std::get_if<Object>(&storage_)) {
        members->erase_at(index, static_cast<std::size_t>(last - first));
    } else if (auto* elements = std::get_if<Array>(&storage_)) {
        elements->erase(elements->begin() + first.index_, elements->begin() + last.index_);
    } else if (first != last) {
        *this = nullptr;
    }
    return iterator_at(index);
}

void Value::clear() noexcept {
    if (is_integer()) {
        *this = 0;
    } else {
        std::visit([]<class Held>(Held& content) { content = Held(); }, storage_);
    }
}

} // namespace jsonplug
