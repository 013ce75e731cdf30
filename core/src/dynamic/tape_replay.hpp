#pragma once

#include "dynamic/tape.hpp"

// Sends a node as events. A receiver has JSON's events, with `number` for a big integer's digits.
// It may also have any of these, and otherwise gets what JSON shows for them:
//
//     wide_int64(std::int64_t)   real32(float)   integer_key(digits)
//     bytes(meaning, bytes)      instant(jsonplug_instant)   unreadable(code, reason)
//
// If it has `visit(TapeNode)`, that is called before each event with the event's node.
namespace jsonplug::detail {

/// False if the receiver stopped, the tape was cut, or JSON has nothing to show for a node.
template <class Receiver> bool replay(TapeNode node, Receiver& receiver);

template <class Receiver> void announce(TapeNode node, Receiver& receiver) {
    if constexpr (requires { receiver.visit(node); }) {
        receiver.visit(node);
    }
}

/// For a key, which `replay` would send as a string.
template <class Receiver> bool replay_key(TapeNode key, Receiver& receiver) {
    announce(key, receiver);
    if constexpr (requires { receiver.integer_key(key.text()); }) {
        if (key.kind() == JSONPLUG_NODE_INTEGER_KEY) {
            return receiver.integer_key(key.text());
        }
    }
    return receiver.key(key.text());
}

/// The kinds that only binary formats have.
template <class Receiver> [[gnu::noinline]] bool replay_special(TapeNode node, Receiver& receiver) {
    if (node.kind() == unreadable_node) {
        if constexpr (requires { receiver.unreadable(ErrorCode{}, node.text()); }) {
            return !node.has(cut_flag) &&
                   receiver.unreadable(unreadable_code(node), unreadable_reason(node));
        } else {
            return false;
        }
    }
    if (node.kind() == JSONPLUG_NODE_INSTANT) {
        if constexpr (requires { receiver.instant(node.instant()); }) {
            return receiver.instant(node.instant());
        } else {
            return !node.form_text().empty() && receiver.string(node.form_text());
        }
    }
    if constexpr (requires { receiver.bytes(node.meaning(), node.bytes()); }) {
        return receiver.bytes(node.meaning(), node.bytes());
    } else {
        return receiver.string(node.form_text());
    }
}

/// For any node but an array or object.
template <class Receiver> bool replay_scalar(TapeNode node, Receiver& receiver) {
    switch (node.kind()) {
    case JSONPLUG_NODE_NULL:
        return receiver.null();
    case JSONPLUG_NODE_FALSE:
    case JSONPLUG_NODE_TRUE:
        return receiver.boolean(node.kind() == JSONPLUG_NODE_TRUE);
    case JSONPLUG_NODE_INT64:
        if constexpr (requires { receiver.wide_int64(node.int64()); }) {
            if (node.has(JSONPLUG_NODE_WIDE)) {
                return receiver.wide_int64(node.int64());
            }
        }
        return receiver.int64(node.int64());
    case JSONPLUG_NODE_UINT64:
        return receiver.uint64(node.uint64());
    case JSONPLUG_NODE_FLOAT:
        if constexpr (requires { receiver.real32(0.0F); }) {
            return receiver.real32(static_cast<float>(node.real()));
        }
        [[fallthrough]];
    case JSONPLUG_NODE_DOUBLE:
        return receiver.real(node.real());
    case JSONPLUG_NODE_STRING:
        return receiver.string(node.text());
    case JSONPLUG_NODE_BIG_INTEGER:
        return receiver.number(node.text());
    default:
        return replay_special(node, receiver);
    }
}

template <class Receiver> bool replay(TapeNode node, Receiver& receiver) {
    announce(node, receiver);
    if (!node.is_container()) {
        return replay_scalar(node, receiver);
    }
    const bool is_object = node.kind() == JSONPLUG_NODE_OBJECT;
    if (!(is_object ? receiver.begin_object() : receiver.begin_array())) {
        return false;
    }
    TapeNode child = node.first();
    for (std::size_t left = node.count(); left > 0; --left, child = child.next()) {
        if (is_object) {
            if (!replay_key(child, receiver)) {
                return false;
            }
            child = child.next();
        }
        if (!replay(child, receiver)) {
            return false;
        }
    }
    announce(node, receiver);
    return !node.has(cut_flag) && (is_object ? receiver.end_object() : receiver.end_array());
}

} // namespace jsonplug::detail
