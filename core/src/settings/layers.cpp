#include "settings/layers.hpp"

#include "backend/engine.hpp"
#include "dynamic/pointer.hpp"
#include "platform/environment.hpp"
#include "settings/trees.hpp"
#include "settings/variables.hpp"
#include "streams/text_source.hpp"
#include "text/position.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "types/secrets.hpp"
#include "types/type_plan.hpp"

#include <ranges>

namespace jsonplug::detail {
namespace {

/// Of "a.b" or "/a/b".
std::vector<std::string> keys_in(std::string_view text) {
    if (text.starts_with('/')) {
        return Pointer(text).keys();
    }
    std::vector<std::string> keys;
    for (std::size_t at = 0; at <= text.size(); at += keys.back().size() + 1) {
        keys.emplace_back(text.substr(at, text.find('.', at) - at));
    }
    return keys;
}

bool is_list(const Node* bare) noexcept {
    return bare != nullptr && (bare->kind == Kind::list || bare->is_positional);
}

/// By its type, or by what the layers have there.
bool has_elements(const Stack& place) noexcept {
    return is_list(bare_type(place.type())) || (!place.is_empty() && place.top().is_array());
}

bool is_container(const Node* bare) noexcept {
    return bare != nullptr &&
           (is_list(bare) || bare->kind == Kind::map || bare->kind == Kind::record);
}

/// For a variable that has the prefix, and stands for nothing. Empty if it is none of ours.
std::string advice_for(const std::string& name, const std::string& prefix,
                       const std::multimap<std::string, VariablePath>& known) {
    std::size_t nearest = 3;
    std::string advice;
    for (const auto& [each, path] : known) {
        if (const std::size_t distance = edit_distance(name, each); distance < nearest) {
            nearest = distance;
            advice.assign("did you mean ").append(prefix).append(each).append("?");
        } else if (advice.empty() && path.is_open && name.starts_with(each + '_')) {
            advice.assign("give a new key as JSON, in ").append(prefix).append(each);
        }
    }
    return advice;
}

} // namespace

void Layers::add(const SettingsSource& source) try {
    using enum SettingsSource::Kind;
    std::error_code unknown;
    if (source.kind == environment) {
        add_environment(source.text);
    } else if (source.kind == assignment) {
        add_assignment(source.text);
    } else if (source.kind == file ||
               std::filesystem::symlink_status(source.file, unknown).type() !=
                   std::filesystem::file_type::not_found) {
        add_file(source.file);
    }
} catch (const Error& error) {
    errors_.push_back(without_secrets(error, *root_.declared_type()));
}

void Layers::keep(std::string name, std::size_t size, std::optional<std::string> text,
                  const Part& root) {
    layers_.push_back(
        {std::exchange(next_base_, next_base_ + size + 1), std::move(name), std::move(text)});
    root_.push(root);
}

void Layers::add_file(const std::filesystem::path& file) {
    const auto format = load_format_for(file, config_);
    const Engine& engine = Engine::of(*format);
    const std::string text = read_file(file, config_.limits, engine.utf16());
    try {
        const Part& root = parse_tree(*format, text, tree_, next_base_);
        keep(file.string(), text.size(), engine.is_text() ? std::optional(text) : std::nullopt,
             root);
    } catch (const Error& error) {
        throw error.in_file(file.string());
    }
}

void Layers::add_environment(const std::string& prefix) {
    const auto known = variable_names(root_);
    // By path, so that an object comes before its members.
    std::map<std::vector<std::string>, std::pair<std::string, std::string>> given;
    for (const auto& [name, value] : all_variables()) {
        if (!name.starts_with(prefix)) {
            continue;
        }
        const auto [first, last] = known.equal_range(name.substr(prefix.size()));
        if (first == last) {
            // Without a prefix, most variables are other programs'.
            if (const std::string advice =
                    prefix.empty() ? "" : advice_for(name.substr(prefix.size()), prefix, known);
                !advice.empty()) {
                warnings_.push_back("the variable " + visible(name) + " is no setting; " +
                                    visible(advice));
            }
        } else if (std::next(first) != last) {
            errors_.emplace_back(ErrorCode::config,
                                 "this name stands for both " +
                                     visible(pointer_to(first->second.keys)) + " and " +
                                     visible(pointer_to(std::next(first)->second.keys)) +
                                     "; set the value in another way",
                                 "", Position{}, name);
        } else if (const auto& [other, others_value] =
                       given.try_emplace(first->second.keys, name, value).first->second;
                   others_value != value) {
            errors_.emplace_back(ErrorCode::repeated_key,
                                 visible(other) + " gives another value for the same setting",
                                 pointer_to(first->second.keys), Position{}, name);
        }
    }
    for (const auto& [path, variable] : given) {
        add_value(variable.first, path, variable.second);
    }
}

void Layers::add_assignment(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string_view name = assignment.substr(0, equals);
    const bool has_value = equals != 0 && equals != std::string_view::npos;
    const std::vector<std::string> path = keys_in(has_value ? name : "");
    const bool may_be_shown = has_value && is_harmless(root_.declared_type(), path);
    // After a colon or a blank in place of the sign, the name may well hold a secret.
    const std::size_t slip =
        has_value && name.starts_with('/') ? name.npos : name.find_first_of(": \t");
    if (!has_value || (!may_be_shown && slip != name.npos)) {
        throw Error(ErrorCode::syntax, "expected an assignment like server.port=8080", "", {},
                    slip != name.npos ? std::string(name.substr(0, slip + 1)) + "***"
                                      : std::string(equals == 0 ? "=" : name));
    }
    add_value(may_be_shown ? std::string(assignment) : std::string(name) + "=***", path,
              assignment.substr(equals + 1));
}

void Layers::add_value(const std::string& name, std::span<const std::string> path,
                       std::string_view text) try {
    if (path.size() > config_.limits.max_depth) {
        throw Error(ErrorCode::too_deep, too_deep(config_.limits.max_depth).reason);
    }
    if (find_invalid_utf8(text) != std::string_view::npos ||
        find_invalid_utf8(name) != std::string_view::npos) {
        throw Error(ErrorCode::invalid_encoding, "invalid UTF-8");
    }
    Stack place = root_;
    for (const std::string& key : path) {
        if (has_elements(place)) {
            throw Error(ErrorCode::type_mismatch, "a list is given as a whole, in JSON");
        }
        place = place.child(key);
    }
    const Part* value = &parse_value(place.declared_type(), text);
    for (const std::string& key : path | std::views::reverse) {
        const Part* const member[] = {&tree_.add(Item::string(key), next_base_), value};
        value = &tree_.store(
            Part{Item::object(0), next_base_, next_base_, Stack::implied, tree_.store(member)});
    }
    keep(name, text.size(), std::nullopt, *value);
} catch (const Error& error) {
    const Error named(error.code, error.reason, pointer_to(path) + error.path, Position{}, name);
    const bool quotes_text =
        error.code == ErrorCode::syntax || error.code == ErrorCode::invalid_encoding;
    errors_.push_back(quotes_text ? without_secrets(named, *root_.declared_type()) : named);
}

const Part& Layers::parse_value(const Node* type, std::string_view text) {
    const Node* const bare = bare_type(type);
    const bool is_text = bare != nullptr && bare->kind == Kind::text;
    const bool is_nullable = type != nullptr && type->kind == Kind::nullable;
    if (text == "null" ? is_nullable || !is_text : text.empty() && is_nullable && !is_text) {
        return tree_.add(Item::null(), next_base_);
    }
    if (!is_text && text.find_first_of("[{") == text.find_first_not_of(" \t\r\n") &&
        !text.empty()) {
        return parse_tree(unlimited_builtin(), text, tree_, next_base_);
    }
    if (is_container(bare) && type == bare) {
        throw Error(ErrorCode::type_mismatch, is_list(bare)
                                                  ? R"(expected an array in JSON, like ["a", "b"])"
                                                  : R"(expected an object in JSON, like {"a": 1})");
    }
    return tree_.add(Item::untyped(text), next_base_);
}

Error Layers::placed(const Error& error) const {
    const auto after = std::ranges::upper_bound(layers_, error.offset, {}, &Layer::base);
    if (after == layers_.begin() || error.offset >= next_base_) {
        return {error.code, error.reason, error.path};
    }
    const auto& [base, name, text] = *std::prev(after);
    Position position;
    if (text) {
        const std::size_t start = text->size() - without_mark(*text).size();
        position = advance({start, 1, 1}, std::string_view(*text).substr(
                                              start, std::max(error.offset - base, start) - start));
    }
    return {error.code, error.reason, error.path, position, name};
}

std::vector<Error> Layers::read(const Node& draft, void* object) const {
    const Part nothing{Item::object(0), 0, 0, Stack::implied};
    Stack root = root_;
    if (root.is_empty()) {
        root.push(nothing);
    }
    std::vector<Error> errors = errors_;
    for (const Error& error : read_sent(
             [&](TapeBuilder& builder) { root.send(builder); }, draft, object, config_.limits,
             config_.read | ReadOptions{.refuse_unknown_keys = true, .allow_near_misses = true},
             next_base_)) {
        // A layer that could not be read may well have what is missing.
        if (errors_.empty() || (error.code != ErrorCode::missing_field && !root_.is_empty())) {
            errors.push_back(placed(without_secret_in_key(error, *root_.declared_type())));
        }
    }
    return errors;
}

std::string Layers::origin(std::string_view pointer) const {
    const Pointer steps(pointer);
    Stack place = root_;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const std::string& key = steps.key(step);
        const bool is_element = steps.index(step) && has_elements(place);
        if (!is_element && member_of(place.declared_type(), key).is_unknown) {
            throw Error(ErrorCode::unknown_key,
                        "there is no setting " + in_quotes(key) +
                            suggestion(key, keys_of(place.declared_type())),
                        steps.text(step + 1));
        }
        place = place.child(key);
    }
    if (place.is_empty()) {
        return "default";
    }
    const Error at = placed({ErrorCode::config, "", "", {place.top().begin}});
    return at.line == 0 ? at.file
                        : at.file + ':' + std::to_string(at.line) + ':' + std::to_string(at.column);
}

} // namespace jsonplug::detail
