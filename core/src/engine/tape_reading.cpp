#include "engine/tape_reading.hpp"

#include "binding/fault_collector.hpp"
#include "dynamic/tape_replay.hpp"
#include "engine/workspace.hpp"
#include "text/wording.hpp"

namespace jsonplug::detail {
namespace {

/// The node of the latest event.
struct Latest {
    TapeNode node;
    bool is_end = false;
};

/// Gives the binder the nodes that JSON has no event for as they are.
template <class Record> class NodeReceiver : public FaultCollector<Record> {
public:
    NodeReceiver(Binder& binder, const ReadJob& job, Record record, Latest& latest)
        : FaultCollector<Record>(binder, job, std::move(record)), latest_(&latest) {}

    void visit(TapeNode node) noexcept {
        // Nodes come in the order of their addresses, and a container again at its end.
        *latest_ = {node,
                    latest_->node.words() != nullptr && node.words() <= latest_->node.words()};
    }

    bool wide_int64(std::int64_t /*value*/) { return foreign(); }
    bool real32(float /*value*/) { return foreign(); }
    bool bytes(std::uint32_t /*meaning*/, std::string_view /*bytes*/) { return foreign(); }
    bool instant(jsonplug_instant /*instant*/) { return foreign(); }
    bool unreadable(ErrorCode /*code*/, std::string_view /*reason*/) { return foreign(); }

private:
    bool foreign() { return this->foreign_scalar(latest_->node); }

    Latest* latest_;
};

/// The JSON Pointer from `root` to a value inside it. A key stands for its member.
std::string path_to(TapeNode root, TapeNode node) {
    std::string path;
    for (TapeNode parent = root; parent.is_container() && parent.words() < node.words();) {
        const bool is_object = parent.kind() == JSONPLUG_NODE_OBJECT;
        TapeNode child = parent.first();
        std::size_t index = 0;
        const auto value_of = [&](TapeNode first) { return is_object ? first.next() : first; };
        for (; value_of(child).next().words() <= node.words(); ++index) {
            child = value_of(child).next();
        }
        append_to_pointer(path, is_object ? std::string(child.text()) : std::to_string(index));
        parent = value_of(child);
    }
    return path;
}

} // namespace

Result<void> read_tape(TapeNode root, const ReadJob& job, const TapeOrigin& origin) {
    WorkspaceLease workspace;
    workspace.used_for(root.word_count() * sizeof(jsonplug_word));
    workspace->tape_look_ahead.reset(root);
    Binder& binder = workspace->binder;
    const Binder::Scope reading(binder, job, workspace->tape_look_ahead);

    Latest latest;
    std::vector<Error> errors;
    const auto record = [&](const Fault& fault) {
        std::string path = path_to(root, latest.node);
        if (fault.of_container && !latest.is_end) {
            path.erase(std::min(path.rfind('/'), path.size()));
        }
        const TapeBuilder* builder = origin.builder;
        const std::size_t offset = builder == nullptr ? 0
                                   : latest.is_end    ? builder->end_offset_of(latest.node)
                                                      : builder->offset_of(latest.node);
        errors.emplace_back(fault.code, fault.reason, std::move(path), Position{offset});
    };
    NodeReceiver receiver(binder, job, record, latest);
    replay(root, receiver);
    binder.rethrow_caught();
    if (const Error* error = origin.syntax_error; error != nullptr && !binder.has_refused()) {
        std::string path = path_to(root, latest.node);
        if (latest.node.kind() == JSONPLUG_NODE_ARRAY && latest.node.has(cut_flag)) {
            append_to_pointer(path, std::to_string(latest.node.count()));
        }
        errors.emplace_back(error->code, error->reason, std::move(path), Position{error->offset});
    }
    return first_of(std::move(errors), job);
}

} // namespace jsonplug::detail
