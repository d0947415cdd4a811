#include "exchange/mjcf/drives.hpp"

#include "exchange/mjcf/tidy.hpp"
#include "expression/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ferretsim::mjcf {
namespace {

std::string tidyText(double value) {
    return numberText(tidy(value) + 0.0);
}

/// A sum of multiples, as a person would write it.
class SumText {
public:
    /// Without an expression, it adds the factor itself.
    SumText& add(double factor, const std::string& expression = "") {
        if (factor == 0)
            return *this;
        text_ += text_.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
        const std::string size = tidyText(abs(factor));
        text_ += expression.empty() ? size : size == "1" ? expression : size + " * " + expression;
        return *this;
    }

    [[nodiscard]] std::string text() const { return text_.empty() ? "0" : text_; }

private:
    std::string text_;
};

class Drive {
public:
    Drive(std::vector<Servo> servos, const Interval& total, JointPlan& plan, Written& controls)
        : servos_(std::move(servos)), total_(total), plan_(plan), controls_(controls),
          path_(pathText({{PathStep::Kind::Word, "joints"}, {PathStep::Kind::Quoted, plan.name}}) + '.') {
        if (servos_.size() == 1) {
            Interval& own = servos_.front().force;
            own = {std::clamp(own.low, total.low, total.high), std::clamp(own.high, total.low, total.high)};
            total_ = {};
        }
        for (const Servo& servo : servos_) {
            stiffness_ += servo.stiffness;
            damping_ += servo.damping;
        }
    }

    void choose() {
        const Servo& first = servos_.front();
        plan_.motorMode = "Force";
        if (stiffness_ == 0 && damping_ == 0)
            control("targetForce", limitedForce());
        else if (!total_.isBounded() &&
                 std::ranges::none_of(servos_, [](const Servo& servo) { return servo.force.isBounded(); }))
            addToSpring();
        else if (servos_.size() == 1 && first.force.low == -first.force.high && plan_.stiffness == 0 &&
                 plan_.damping <= damping_)
            useMotor(first);
        else
            switchSpring();
    }

private:
    void control(const char* key, std::string expression) {
        controls_.set(path_ + key, std::move(expression));
    }

    /// What a servo would give if it had no range.
    [[nodiscard]] std::string demandOf(const Servo& servo) const {
        return SumText()
            .add(servo.gain, servo.control)
            .add(servo.bias)
            .add(-servo.stiffness, path_ + "position")
            .add(-servo.damping, path_ + "velocity")
            .text();
    }

    [[nodiscard]] std::string limitedForce() const {
        SumText sum;
        for (const Servo& servo : servos_)
            sum.add(1, clampedText(demandOf(servo), servo.force));
        return clampedText(sum.text(), total_);
    }

    /// The part of the force that does not depend on the joint's state.
    [[nodiscard]] SumText feedForward() const {
        SumText sum;
        for (const Servo& servo : servos_)
            sum.add(servo.gain, servo.control).add(servo.bias);
        return sum;
    }

    void addToSpring() {
        if (stiffness_ > 0)
            plan_.restPosition *= plan_.stiffness / (plan_.stiffness + stiffness_);
        plan_.stiffness += stiffness_;
        plan_.damping += damping_;
        control("targetForce", feedForward().text());
    }

    // A sprung motor is bounded within the solve. It takes the place of the joint's own damper, whose force
    // is not the servo's and must not count towards the bound.
    void useMotor(const Servo& servo) {
        const double scale = stiffness_ > 0 ? stiffness_ : damping_;
        const std::string scaledControl =
            SumText().add(servo.gain / scale, servo.control).add(servo.bias / scale).text();
        // A motor's damper acts on the speed relative to its target, which is all that a velocity servo
        // needs. It is sprung only if it has a stiffness, so it gets one that is too slight to matter.
        control("targetPosition", stiffness_ > 0 ? scaledControl : "time * (" + scaledControl + ')');
        plan_.motorMode = "Position";
        plan_.maxForce = servo.force.high;
        plan_.stiffness = stiffness_ > 0 ? stiffness_ : 1e-12 * damping_;
        plan_.separateDamping = std::exchange(plan_.damping, damping_);
        plan_.restPosition = 0;
    }

    // The servos add to the joint's spring and damper in the steps that start within their ranges, and are a
    // plain force in the others. Only a step in which that changes is inexact.
    void switchSpring() {
        std::string isWithin;
        SumText sum;
        const auto require = [&](const std::string& force, const Interval& range) {
            if (range.isBounded())
                isWithin +=
                    (isWithin.empty() ? "" : " and ") +
                    (range.low == -range.high ? fmt::format("abs({}) <= {}", force, tidyText(range.high))
                                              : clampedText(force, range) + " == " + force);
        };
        for (const Servo& servo : servos_) {
            require(demandOf(servo), servo.force);
            sum.add(1, demandOf(servo));
        }
        require(sum.text(), total_);
        const auto choice = [&](const std::string& within, const std::string& beyond) {
            return fmt::format("if({}, {}, {})", isWithin, within, beyond);
        };
        control("targetForce", SumText()
                                   .add(1, choice(feedForward().text(), limitedForce()))
                                   .add(plan_.stiffness * plan_.restPosition)
                                   .text());
        plan_.restPosition = 0;
        if (stiffness_ > 0)
            control("stiffness", choice(tidyText(plan_.stiffness + stiffness_), tidyText(plan_.stiffness)));
        if (damping_ > 0)
            control("damping", choice(tidyText(plan_.damping + damping_), tidyText(plan_.damping)));
    }

    std::vector<Servo> servos_;
    Interval total_;
    JointPlan& plan_;
    Written& controls_;
    std::string path_; ///< of the joint, up to its keys and columns
    double stiffness_ = 0;
    double damping_ = 0;
};

} // namespace

std::string clampedText(const std::string& expression, const Interval& range) {
    if (range.low > -infinity && range.high < infinity)
        return fmt::format("clamp({}, {}, {})", expression, tidyText(range.low), tidyText(range.high));
    if (range.low > -infinity)
        return fmt::format("max({}, {})", expression, tidyText(range.low));
    return range.high < infinity ? fmt::format("min({}, {})", expression, tidyText(range.high)) : expression;
}

void driveJoint(std::vector<Servo> servos, const Interval& total, JointPlan& plan, Written& controls) {
    Drive(std::move(servos), total, plan, controls).choose();
}

} // namespace ferretsim::mjcf
