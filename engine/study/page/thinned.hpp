#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace ferretsim::page {

/// Keeps every n-th of a stream of items, and the last, doubling n whenever they become too many.
template <class Item>
class Thinned {
public:
    explicit Thinned(std::size_t most) : most_(std::max<std::size_t>(most, 2)) {}

    void add(Item item) {
        last_.reset();
        if (count_ % stride_ == 0 && kept_.size() == most_) {
            for (std::size_t i = 1; 2 * i < most_; ++i)
                kept_[i] = std::move(kept_[2 * i]);
            kept_.resize((most_ + 1) / 2);
            stride_ *= 2;
        }
        if (count_++ % stride_ == 0)
            kept_.push_back(std::move(item));
        else
            last_ = std::move(item);
    }

    [[nodiscard]] std::size_t stride() const { return stride_; }

    [[nodiscard]] std::size_t count() const { return count_; }

    [[nodiscard]] std::vector<Item> items() const {
        std::vector<Item> all = kept_;
        if (last_)
            all.push_back(*last_);
        return all;
    }

private:
    std::size_t most_;
    std::size_t stride_ = 1;
    std::size_t count_ = 0;
    std::vector<Item> kept_;
    std::optional<Item> last_;
};

/// Some numbers of one moment.
struct Frame {
    double time = 0;
    std::vector<float> floats;
};

} // namespace ferretsim::page
