// The pieces of a page's data, whose form viewer/src describes.
#pragma once

#include "files/json_list.hpp"
#include "files/output_reader.hpp"
#include "model/model.hpp"

#include <unordered_map>

namespace ferretsim::page {

using Notes = std::vector<std::string>;

/// JSON has no NaN or infinity, so those are null.
std::string number(double value);
std::string vector(const Vec3& v);
void addPose(JsonText& object, const Pose& pose);

/// A JSON string of those bytes in base64.
std::string packed(std::span<const std::byte> bytes);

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

    std::vector<Item> finish() {
        if (last_)
            kept_.push_back(std::move(*last_));
        return std::move(kept_);
    }

private:
    std::size_t most_;
    std::size_t stride_ = 1;
    std::size_t count_ = 0;
    std::vector<Item> kept_;
    std::optional<Item> last_;
};

/// What the level alone does not say of its scene.
struct Recorded {
    std::vector<std::string> rowNames;
    std::unordered_map<std::string, Index> firstParticles; ///< of the soft bodies whose particles there are
    std::unordered_map<std::string, double> breakTimes;
};

/// Adds the bodies, meshes, zones, joints and soft bodies. Without a model, each row is a point.
void addScene(JsonText& run, const Model* model, const Recorded& recorded, Notes& notes);

/// One of that many runs on a page.
std::string runData(OutputReader& file, const std::string& label, std::size_t runs, Notes& notes);

/// Adds the paths, measures and rows.
void addSweep(JsonText& page, OutputReader& file, Notes& notes);

} // namespace ferretsim::page
