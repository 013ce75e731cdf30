#pragma once

#include <jsonplug/detail/bridge.hpp>
#include <jsonplug/detail/conversions.hpp>

#include <boost/json.hpp>

#include <algorithm>
#include <concepts>
#include <stdexcept>

// Makes the value, object and array of Boost.JSON mapped types. The program links Boost.JSON.
namespace jsonplug {
namespace detail {

/// Makes the library's tree of a View, and sends such a tree as events.
struct BoostJsonTree {
    static boost::json::value of(View view) {
        if (view.is_array()) {
            boost::json::array elements;
            elements.reserve(view.node().count());
            for (const View element : view.elements()) {
                elements.push_back(of(element));
            }
            return elements;
        }
        if (view.is_object()) {
            boost::json::object members(view.node().count());
            for (const auto [key, value] : view.members()) {
                members.emplace(key, of(value));
            }
            return members;
        }
        return visit_scalar(view, [](auto scalar) { return boost::json::value(scalar); });
    }

    static bool send(const boost::json::array& elements, const EventSink& sink) {
        const auto send_element = [&](const auto& element) { return send(element, sink); };
        return sink.begin_array() && std::ranges::all_of(elements, send_element) &&
               sink.end_array();
    }

    static bool send(const boost::json::object& members, const EventSink& sink) {
        const auto send_member = [&](const auto& member) {
            return sink.key(member.key()) && send(member.value(), sink);
        };
        return sink.begin_object() && std::ranges::all_of(members, send_member) &&
               sink.end_object();
    }

    static bool send(const boost::json::value& value, const EventSink& sink) {
        switch (value.kind()) {
        case boost::json::kind::bool_:
            return sink.boolean(value.get_bool());
        case boost::json::kind::int64:
            return sink.int64(value.get_int64());
        case boost::json::kind::uint64:
            return sink.uint64(value.get_uint64());
        case boost::json::kind::double_:
            return sink.real(value.get_double());
        case boost::json::kind::string:
            return sink.string(value.get_string().subview());
        case boost::json::kind::array:
            return send(value.get_array(), sink);
        case boost::json::kind::object:
            return send(value.get_object(), sink);
        default:
            return sink.null();
        }
    }
};

/// The result of `convert`. What Boost.JSON throws becomes a refusal, which gets a place.
template <class Convert> auto refusing_for_boost_json(Convert convert) {
    try {
        return convert();
    } catch (const boost::system::system_error& error) {
        throw ConversionError(error.code().message());
    } catch (const std::invalid_argument& error) {
        // Older versions of the library throw these two.
        throw ConversionError(error.what());
    } catch (const std::out_of_range& error) {
        throw ConversionError(error.what());
    }
}

template <class T>
concept BoostJson = std::same_as<T, boost::json::value> || std::same_as<T, boost::json::object> ||
                    std::same_as<T, boost::json::array>;

} // namespace detail

/// Maps Boost.JSON's value, object and array. An integer past 64 bits is read as a double, as by
/// that library's own parser.
template <detail::BoostJson Tree> struct Converter<Tree> {
    static Document to_json(const Tree& tree) {
        return detail::document_of(&tree, [](const void* source, const EventSink& sink) {
            return detail::BoostJsonTree::send(detail::as<Tree>(source), sink);
        });
    }

    static Tree from_json(const Document& document) {
        const View root = document.root();
        // `members` and `elements` refuse a value of another kind.
        if constexpr (std::same_as<Tree, boost::json::object>) {
            root.members();
            return std::move(detail::BoostJsonTree::of(root).get_object());
        } else if constexpr (std::same_as<Tree, boost::json::array>) {
            root.elements();
            return std::move(detail::BoostJsonTree::of(root).get_array());
        } else {
            return detail::BoostJsonTree::of(root);
        }
    }
};

/// Maps a type as Boost.JSON does. One with its own `tag_invoke` and no rules gets this by itself;
/// any other needs:
///
///     template <> struct jsonplug::Converter<Berth> : jsonplug::ViaBoostJson<Berth> {};
template <class T> struct ViaBoostJson {
    static boost::json::value to_json(const T& object)
        requires boost::json::has_value_from<T>::value
    {
        return detail::refusing_for_boost_json([&] { return boost::json::value_from(object); });
    }
    static T from_json(const boost::json::value& value)
        requires boost::json::has_value_to<T>::value
    {
        return detail::refusing_for_boost_json([&] { return boost::json::value_to<T>(value); });
    }
};

namespace detail {

// The library has such functions of its own for variants and optionals.
template <class T>
    requires(!VariantLike<T> && !OptionalLike<T> &&
             (requires(boost::json::value& value, const T& object) {
                 tag_invoke(boost::json::value_from_tag{}, value, object);
             } || requires(const boost::json::value& value) {
                 tag_invoke(boost::json::value_to_tag<T>{}, value);
             }))
struct BoostJsonFunctions<T> : std::type_identity<ViaBoostJson<T>> {};

} // namespace detail

} // namespace jsonplug
