#include "formats/encoding.hpp"

#include "text/wording.hpp"

namespace jsonplug::detail {
namespace {

bool is_object(TapeNode node) noexcept {
    return node.kind() == JSONPLUG_NODE_OBJECT;
}

} // namespace

const jsonplug_item* TapeItems::next_item(const jsonplug_encoding* self) noexcept {
    auto& items = const_cast<TapeItems&>(*static_cast<const TapeItems*>(self));
    return items.is_complete() ? nullptr : &(items.item_ = items.advance());
}

Item TapeItems::advance() noexcept {
    if (!has_begun_) {
        has_begun_ = true;
        return item_of(root_);
    }
    Level& level = levels_->back();
    if (level.given == level.container.count() * (is_object(level.container) ? 2 : 1)) {
        levels_->pop_back();
        return Item::end();
    }
    const TapeNode node = level.next;
    level.next = node.next();
    level.key = level.given++ % 2 == 0 ? node : level.key;
    return item_of(node);
}

Item TapeItems::item_of(TapeNode node) noexcept {
    switch (node.kind()) {
    case JSONPLUG_NODE_NULL:
        return Item::null();
    case JSONPLUG_NODE_FALSE:
    case JSONPLUG_NODE_TRUE:
        return Item::boolean(node.kind() == JSONPLUG_NODE_TRUE);
    case JSONPLUG_NODE_INT64:
        return Item::signed_integer(node.int64(),
                                    node.has(JSONPLUG_NODE_WIDE) ? JSONPLUG_ITEM_IS_WIDE : 0);
    case JSONPLUG_NODE_UINT64:
        return Item::integer(node.uint64(), JSONPLUG_ITEM_IS_WIDE);
    case JSONPLUG_NODE_INTEGER_KEY:
        return Item::integer_of(node.text());
    case JSONPLUG_NODE_BIG_INTEGER:
        return Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, node.text());
    case JSONPLUG_NODE_FLOAT:
        return Item::single(static_cast<float>(node.real()));
    case JSONPLUG_NODE_DOUBLE:
        return Item::double_real(node.real());
    case JSONPLUG_NODE_STRING:
        return Item::string(node.text());
    case JSONPLUG_NODE_ARRAY:
    case JSONPLUG_NODE_OBJECT:
        levels_->push_back({node, {}, node.first(), 0});
        return is_object(node) ? Item::object(node.count()) : Item::array(node.count());
    default:
        break;
    }
    if ((forms_ >> node.meaning() & 1U) == 0) {
        return Item::string(node.form_text());
    }
    if (node.kind() != JSONPLUG_NODE_INSTANT) {
        return Item::of_form(node.meaning(), node.bytes());
    }
    Item time = Item::with_text(JSONPLUG_ITEM_TIME, node.form_text());
    time.instant = node.instant();
    return time;
}

std::string TapeItems::path() const {
    std::string pointer;
    for (const Level& level : *levels_) {
        if (level.given != 0) {
            append_to_pointer(pointer, is_object(level.container)
                                           ? std::string(level.key.text())
                                           : std::to_string(level.given - 1));
        }
    }
    return pointer;
}

} // namespace jsonplug::detail
