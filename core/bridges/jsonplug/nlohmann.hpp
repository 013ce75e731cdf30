#pragma once

#include <jsonplug/detail/bridge.hpp>
#include <jsonplug/detail/conversions.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

// Makes nlohmann::json and nlohmann::ordered_json mapped types, and lets a type be mapped by either
// library for both.
namespace jsonplug {
namespace detail {

/// Makes the library's tree of a View, and sends such a tree as events.
template <class Json> struct NlohmannTree {
    using Text = typename Json::string_t;

    static Json of(View view) {
        if (view.is_array()) {
            Json json(Json::value_t::array);
            auto& elements = *json.template get_ptr<typename Json::array_t*>();
            elements.reserve(view.node().count());
            for (const View element : view.elements()) {
                elements.push_back(of(element));
            }
            return json;
        }
        if (view.is_object()) {
            Json json(Json::value_t::object);
            add_members(view, *json.template get_ptr<typename Json::object_t*>());
            return json;
        }
        return visit_scalar(view, []<class Scalar>(Scalar scalar) {
            if constexpr (std::is_same_v<Scalar, std::int64_t>) {
                // As that library's own parser has it.
                return scalar >= 0 ? Json(static_cast<std::uint64_t>(scalar)) : Json(scalar);
            } else if constexpr (std::is_same_v<Scalar, std::string_view>) {
                return Json(Text(scalar.data(), scalar.size()));
            } else {
                return Json(scalar);
            }
        });
    }

    template <class Members> static void add_members(View object, Members& members) {
        // ordered_json's members are a vector, whose own `emplace` compares with every key.
        constexpr bool is_vector = requires { members.capacity(); };
        if constexpr (is_vector) {
            members.reserve(object.node().count());
        }
        for (const auto [key, value] : object.members()) {
            if constexpr (is_vector) {
                members.emplace_back(Text(key.data(), key.size()), of(value));
            } else {
                members.emplace_hint(members.end(), Text(key.data(), key.size()), of(value));
            }
        }
    }

    static bool send(const void* tree, const EventSink& sink) {
        const auto& json = as<Json>(tree);
        switch (json.type()) {
        case Json::value_t::null:
            return sink.null();
        case Json::value_t::boolean:
            return sink.boolean(json.template get<bool>());
        case Json::value_t::number_integer:
            return sink.int64(json.template get<std::int64_t>());
        case Json::value_t::number_unsigned:
            return sink.uint64(json.template get<std::uint64_t>());
        case Json::value_t::number_float:
            return sink.real(json.template get<double>());
        case Json::value_t::string:
            return sink.string(json.template get_ref<const Text&>());
        case Json::value_t::array:
            return sink.begin_array() &&
                   std::ranges::all_of(json.template get_ref<const typename Json::array_t&>(),
                                       [&](const Json& element) { return send(&element, sink); }) &&
                   sink.end_array();
        case Json::value_t::object:
            return sink.begin_object() &&
                   std::ranges::all_of(json.template get_ref<const typename Json::object_t&>(),
                                       [&](const auto& member) {
                                           return sink.key(member.first) &&
                                                  send(&member.second, sink);
                                       }) &&
                   sink.end_object();
        default:
            throw ConversionError(std::string("JSON has no form for a ") + json.type_name() +
                                  " value of nlohmann/json");
        }
    }
};

/// The result of `convert`. What nlohmann/json throws becomes a refusal, which gets a place.
template <class Convert> auto refusing_for_nlohmann(Convert convert) {
    constexpr int missing_element = 401;
    constexpr int missing_key = 403;
    try {
        return convert();
    } catch (const nlohmann::json::type_error& error) {
        throw ConversionError(error.what(), ErrorCode::type_mismatch);
    } catch (const nlohmann::json::exception& error) {
        throw ConversionError(error.what(), error.id == missing_key ? ErrorCode::missing_field
                                            : error.id == missing_element
                                                ? ErrorCode::wrong_length
                                                : ErrorCode::invalid_value);
    }
}

template <class T>
concept NlohmannJson = std::is_same_v<typename T::value_t, nlohmann::json::value_t> &&
                       std::is_same_v<typename T::value_type, T>;

} // namespace detail

/// Any nlohmann::basic_json. Reading gives the value that its own `parse` gives.
template <detail::NlohmannJson Json> struct Converter<Json> {
    static Document to_json(const Json& json) {
        return detail::document_of(&json, &detail::NlohmannTree<Json>::send);
    }
    static Json from_json(const Document& document) {
        return detail::NlohmannTree<Json>::of(document.root());
    }
};

/// Maps a type as nlohmann/json does. One with its own `to_json` or `from_json` and no rules gets
/// this by itself; one with an `adl_serializer` needs:
///
///     template <> struct jsonplug::Converter<Berth> : jsonplug::ViaNlohmann<Berth> {};
template <class T, class Json = nlohmann::json> struct ViaNlohmann {
    static Json to_json(const T& object)
        requires std::is_constructible_v<Json, const T&>
    {
        return detail::refusing_for_nlohmann([&] { return Json(object); });
    }
    static T from_json(const Json& json)
        requires requires { json.template get<T>(); }
    {
        return detail::refusing_for_nlohmann([&] { return json.template get<T>(); });
    }
};

namespace detail {

template <class Json> struct Disguise {
    struct Tree {
        operator Json&() const;
    };
};

/// Stands for a tree in a call, and keeps that library's own overloads out of the search. As a
/// nested class it has no template arguments whose namespaces would be searched.
template <class Json> using AsTree = typename Disguise<Json>::Tree;

/// A function that is a template may take nothing but a real tree. Those of the library itself
/// take no aggregate but a container.
template <class T, class Json,
          class Tree =
              std::conditional_t<std::is_aggregate_v<T> && !Iterable<T>, Json, AsTree<Json>>>
concept HasFunctionsFor = requires(Tree& tree, const T& object) {
    to_json(tree, object);
} || requires(const AsTree<Json>& tree, T& object) { from_json(tree, object); };

template <HasFunctionsFor<nlohmann::json> T>
struct NlohmannFunctions<T> : std::type_identity<ViaNlohmann<T>> {};

template <HasFunctionsFor<nlohmann::ordered_json> T>
    requires(!HasFunctionsFor<T, nlohmann::json>)
struct NlohmannFunctions<T> : std::type_identity<ViaNlohmann<T, nlohmann::ordered_json>> {};

} // namespace detail

/// The other way round: nlohmann/json converts a type by its jsonplug mapping, and throws Error.
///
///     template <> struct nlohmann::adl_serializer<Ship> : jsonplug::ForNlohmann<Ship> {};
template <class T> struct ForNlohmann {
    template <class Json> static void to_json(Json& json, const T& object) {
        json = Value::from(object).template as<Json>();
    }
    template <class Json> static T from_json(const Json& json) {
        return Value::from(json).template as<T>();
    }
    template <class Json> static void from_json(const Json& json, T& object) {
        Value::from(json).get_to(object);
    }
};

} // namespace jsonplug
