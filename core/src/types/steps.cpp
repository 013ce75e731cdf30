#include "types/planner.hpp"

// Lays a record and the records inside it out as the steps of compact JSON.
namespace jsonplug::detail {
namespace {

/// Where a comma goes must be known beforehand.
bool can_be_steps(const Node& record) {
    return record.kind == Kind::record && record.size <= UINT32_MAX &&
           (record.write_op == Op::guarded ? record.unguarded_op : record.write_op) == Op::record &&
           (record.fields.size == 0 || record.fields[0].omission == Field::Omission::never);
}

/// Whether every library spells the text as it is.
bool is_plain_constant(const Node& type) {
    const auto is_plain = [](char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '/';
    };
    return type.is_constant && type.kind == Kind::text &&
           std::ranges::all_of(type.constant.view(), is_plain);
}

class StepMaker {
public:
    StepMaker(Planner& planner, TypePlan& record) : planner_(&planner), root_(&record) {}

    void make() && {
        add_record(*root_, 0);
        add_step({.node = root_});
        const std::size_t last = steps_.size() - 1;
        const auto text_of = [](const Step& step) {
            return std::string(step.text.data(), step.size);
        };
        text_ = text_of(steps_[last]).append(",").append(text_of(steps_[0]));
        root_->has_joint = last != 0 && root_->size != 0 && text_.size() <= Step::capacity;
        if (root_->has_joint) {
            add_step({.node = root_});
        }
        root_->steps = planner_->keep_all(std::move(steps_)).data;
        root_->last_step = root_->steps + last;
        root_->step_paths = planner_->keep_all(std::move(paths_)).data;
    }

private:
    /// Nested records multiply, so beyond these they are values with steps of their own.
    static constexpr std::size_t most_steps = 128;
    static constexpr std::size_t most_depth = 16;

    void add_record(const Node& record, std::size_t offset) {
        const auto depth = static_cast<std::uint8_t>(path_.size() + 1);
        root_->step_depth = std::max<std::uint32_t>(root_->step_depth, depth);
        text_ += '{';
        for (const Field& field : record.fields) {
            const std::string key = std::string(&field == record.fields.data ? 0 : 1, ',')
                                        .append(field.json_key.view());
            const bool is_sure = field.omission == Field::Omission::never;
            text_ += key;
            path_.push_back(&field);
            if (is_sure && field.write_op == Op::record && can_be_steps(*field.written) &&
                steps_.size() < most_steps && depth < most_depth) {
                add_record(*field.written, offset + field.offset);
            } else if (field.write_op == Op::constant && is_plain_constant(*field.written)) {
                text_.append("\"").append(field.written->constant.view()).append("\"");
            } else {
                add_step({.node = field.written,
                          .offset = static_cast<std::uint32_t>(offset + field.offset),
                          .key_size = static_cast<std::uint8_t>(key.size()),
                          .op = is_sure ? field.write_op : Op::omissible,
                          .depth = depth});
            }
            path_.pop_back();
        }
        text_ += '}';
    }

    /// A text that is too long starts in steps of its own.
    void add_step(const Step& step) {
        if (text_.size() > Step::capacity) {
            const std::string end = text_.substr(text_.size() - Step::capacity);
            text_.resize(text_.size() - end.size());
            add_step({.node = root_});
            text_ = end;
        }
        Step& added = steps_.emplace_back(step);
        added.size = static_cast<std::uint8_t>(text_.copy(added.text.data(), added.text.size()));
        text_.clear();
        paths_.push_back(planner_->keep_all(std::vector(path_.rbegin(), path_.rend())));
    }

    Planner* planner_;
    TypePlan* root_;
    std::string text_;
    std::vector<const Field*> path_;
    std::vector<Step> steps_;
    std::vector<Span<const Field*>> paths_;
};

} // namespace

void make_steps(Planner& planner, TypePlan& type) {
    type.step_depth = 0;
    type.has_joint = false;
    if (can_be_steps(type)) {
        StepMaker(planner, type).make();
    }
}

} // namespace jsonplug::detail
