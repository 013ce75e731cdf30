#include "generate/header.hpp"

#include "generate/declarations.hpp"
#include "generate/source_text.hpp"
#include "generate/type_names.hpp"

#include <algorithm>
#include <unordered_set>

namespace jsonplug::generator {
namespace {

Scope names_of(const std::vector<Shape*>& shapes) {
    Scope names;
    for (const Shape* shape : shapes) {
        if (!shape->name.empty()) {
            names.claim(shape->name);
        }
    }
    return names;
}

/// Declares each type before its first use. Only the structs of a circle are announced early.
class Body {
public:
    Body(const std::vector<Shape*>& shapes, Notes& notes, const SharedRules& shared)
        : declarations_(names_of(shapes), notes, shared), text_(shared.declaration()) {
        for (const Shape* shape : shapes) {
            complete(*shape);
        }
    }

    const std::string& text() const noexcept { return text_; }
    const std::set<std::string>& includes() const noexcept { return declarations_.includes(); }
    const std::vector<StructNeeds>& needs() const noexcept { return declarations_.needs(); }

private:
    /// After this, the type may stand in a list or behind a pointer.
    void announce(const Shape& shape) {
        if (!announced_.insert(&shape).second) {
            return;
        }
        for (const Shape* part : shape.parts) {
            announce(*part);
        }
        if (shape.kind == Kind::record) {
            text_ += (was_announcing_ ? "struct " : "\nstruct ") + shape.name + ";\n";
            was_announcing_ = true;
        } else if (shape.kind == Kind::enumeration) {
            add("\n" + declarations_.enumeration(shape));
        } else if (!shape.name.empty()) {
            add("\n" + declarations_.alias(shape));
        }
    }

    /// After this, a member may have the type.
    void complete(const Shape& shape) {
        if (!completed_.insert(&shape).second) {
            return;
        }
        for (const Shape* contained : contained_by(shape)) {
            complete(*contained);
        }
        if (shape.name.empty()) {
            return;
        }
        if (shape.kind != Kind::record) {
            announce(shape);
            add(shape.tag.empty() ? "" : declarations_.tag_rules(shape));
            return;
        }
        for (const Shape* content : contents_of(shape)) {
            // Within a struct its own name is known, but not within an alias above it.
            if (!leads_straight_to(*content, shape)) {
                announce(*content);
            }
        }
        announced_.insert(&shape);
        add("\n" + declarations_.record(shape));
    }

    static bool leads_straight_to(const Shape& content, const Shape& record) {
        return &content == &record || (content.name.empty() && content.parts.size() == 1 &&
                                       leads_straight_to(*content.parts[0], record));
    }

    void add(const std::string& text) {
        text_ += text;
        was_announcing_ = was_announcing_ && text.empty();
    }

    Declarations declarations_;
    std::unordered_set<const Shape*> announced_;
    std::unordered_set<const Shape*> completed_;
    std::string text_;
    bool was_announcing_ = false;
};

} // namespace

std::string write_header(Model& model, const Steering& steering, std::string_view origin,
                         std::string_view name_space) {
    reshape(model, steering);
    simplify(model);
    name_types(model);
    for (const Renaming& renaming : steering.renamings) {
        give_name(model, renaming);
    }
    if (!steering.renamings.empty()) {
        name_types(model);
    }
    // A first draft tells which rules the structs have in common.
    const std::vector<Shape*> shapes = used_shapes(model);
    const Body body(shapes, model.notes, SharedRules::among(Body(shapes, model.notes, {}).needs()));

    std::string text =
        comment("// ", "Written by `jsonplug generate` from " + std::string(origin) + ".");
    // This holds for nearly every schema, so among the other notes it would only hide them.
    if (model.may_meet_any_number && std::ranges::any_of(shapes, [](const Shape* shape) {
            return shape->kind == Kind::integer || shape->kind == Kind::real;
        })) {
        text +=
            "// Note: an integer past 64 bits is refused, and a double rounds a longer number.\n"
            "// A member that must keep any number can be a jsonplug::Decimal.\n";
    }
    text += "#pragma once\n\n#include <jsonplug/jsonplug.hpp>\n";
    text += body.includes().empty() ? "" : "\n";
    for (const std::string& header : body.includes()) {
        text += "#include <" + header + ">\n";
    }
    if (name_space.empty()) {
        return text + body.text();
    }
    const std::string opening = "namespace " + std::string(name_space);
    return text + "\n" + opening + " {\n" + body.text() + "\n} // " + opening + "\n";
}

} // namespace jsonplug::generator
