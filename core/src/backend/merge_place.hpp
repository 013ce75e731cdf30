#pragma once

#include "backend/conversion.hpp"
#include "call/expectations.hpp"
#include "text/wording.hpp"

#include <jsonplug/jsonplug.hpp>

#include <functional>
#include <string>

namespace jsonplug::detail {

/// A part of a merge's target. Its address is found anew each time, as a map may move its values.
struct MergePlace {
    const Node* type;
    std::function<void*()> object;
    std::string path;
    /// In a secret member, at which the path ends.
    bool is_secret = false;

    MergePlace part(const Node& part_type, std::function<void*(void*)> find) const {
        return {&part_type, [whole = object, find = std::move(find)] { return find(whole()); },
                path, is_secret};
    }
    MergePlace at_offset(const Node& part_type, std::size_t offset) const {
        return part(part_type,
                    [offset](void* whole) { return static_cast<char*>(whole) + offset; });
    }
    MergePlace under(std::string_view key) && {
        if (!is_secret) {
            append_to_pointer(path, key);
        }
        return std::move(*this);
    }
    MergePlace as(const Field& field) && {
        is_secret = is_secret || field.is_secret;
        return std::move(*this);
    }

    /// What is there now, without the application's checks.
    Value written() const {
        Value value;
        write_value(*type, object(), value, true).value();
        return value;
    }

    Error error(ErrorCode code, const std::string& reason, const std::string& inside = {}) const {
        return is_secret ? Error(code, secret_reason(code), path)
                         : Error(code, reason, path + inside);
    }

    /// Runs a step, whose errors get this place's path.
    void run(const std::function<void()>& step) const {
        try {
            step();
        } catch (const Error& inner) {
            throw error(inner.code, inner.reason, inner.path);
        } catch (const ConversionError& refusal) {
            throw error(refusal.code, refusal.what());
        }
    }

    [[noreturn]] void refuse(const Fault& fault) const {
        const Mistake mistake = unexpected_value(fault);
        throw error(mistake.code, mistake.reason);
    }
};

} // namespace jsonplug::detail
