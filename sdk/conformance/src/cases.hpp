#pragma once

#include <jsonplug/conformance.hpp>

#include <string>
#include <vector>

namespace jsonplug::conformance {

using Texts = std::vector<std::string>;

/// The kit's inputs. None says what is right: the reference parser does.
struct Cases {
    explicit Cases(const Settings& settings);

    /// A few short documents with every kind of event, for checks that are slow.
    Texts samples;
    Texts documents;
    Texts malformed;
    Texts numbers;
    Texts strings;
    Texts nested;
    /// Documents cut off at every byte, and tokens of every small size.
    Texts edges;
    /// Values of all sorts, valid or not, inside members.
    Texts members;
    /// Documents for the type of typed.cpp, fitting or not.
    Texts typed;
};

} // namespace jsonplug::conformance
