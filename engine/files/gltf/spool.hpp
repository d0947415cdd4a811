#pragma once

#include "files/scratch_folder.hpp"

#include <fstream>
#include <span>
#include <vector>

namespace ferretsim {

/// Takes numbers a sample at a time and gives them back a track at a time, as glTF needs them, in memory that
/// does not grow with the run. Throws WriteError.
class TrackSpool {
public:
    /// A sample has each track's numbers in turn. `name` is what errors call the output.
    TrackSpool(std::vector<std::size_t> widths, std::size_t mostSamples, std::string name);

    void add(std::span<const float> sample);
    [[nodiscard]] std::size_t samples() const { return spooled_ + held_; }

    /// Of a track, after the last sample.
    [[nodiscard]] std::size_t bytesOf(std::size_t track) const {
        return samples() * widths_[track] * sizeof(float);
    }
    void copy(std::size_t track, std::ostream& to);

private:
    void flush();
    [[nodiscard]] std::streamoff offsetOf(std::size_t track, std::size_t sample) const;

    std::vector<std::size_t> widths_;
    std::vector<std::size_t> starts_; ///< of each track in a sample, and its length
    std::size_t mostSamples_;
    std::size_t blockSamples_;
    std::string name_;
    std::vector<float> block_; ///< track by track
    std::size_t held_ = 0;     ///< samples in the block
    std::size_t spooled_ = 0;
    ScratchFolder folder_;
    std::fstream file_;
};

} // namespace ferretsim
