#include "files/gltf/spool.hpp"

#include "files/write_error.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ferretsim {

TrackSpool::TrackSpool(std::vector<std::size_t> widths, std::size_t mostSamples, std::string name)
    : widths_(std::move(widths)), starts_(widths_.size() + 1), mostSamples_(mostSamples),
      name_(std::move(name)),
      file_(folder_ / "tracks", std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) {
    constexpr std::size_t numbersInBlock = std::size_t{1} << 23;
    std::partial_sum(widths_.begin(), widths_.end(), starts_.begin() + 1);
    blockSamples_ = std::clamp<std::size_t>(numbersInBlock / starts_.back(), 1, mostSamples);
    block_.resize(blockSamples_ * starts_.back());
}

void TrackSpool::add(std::span<const float> sample) {
    if (held_ == blockSamples_)
        flush();
    for (std::size_t track = 0; track < widths_.size(); ++track)
        std::ranges::copy(sample.subspan(starts_[track], widths_[track]),
                          &block_[starts_[track] * blockSamples_ + held_ * widths_[track]]);
    ++held_;
}

std::streamoff TrackSpool::offsetOf(std::size_t track, std::size_t sample) const {
    return static_cast<std::streamoff>((starts_[track] * mostSamples_ + sample * widths_[track]) *
                                       sizeof(float));
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast): streams take bytes as char.
void TrackSpool::flush() {
    for (std::size_t track = 0; track < widths_.size(); ++track)
        file_.seekp(offsetOf(track, spooled_))
            .write(reinterpret_cast<const char*>(&block_[starts_[track] * blockSamples_]),
                   static_cast<std::streamsize>(held_ * widths_[track] * sizeof(float)));
    if (!file_.flush())
        throw WriteError(name_, errno);
    spooled_ += std::exchange(held_, 0);
}

void TrackSpool::copy(std::size_t track, std::ostream& to) {
    std::vector<char> piece(blockSamples_ * widths_[track] * sizeof(float));
    for (std::size_t sample = 0; sample < spooled_; sample += blockSamples_) {
        if (!file_.seekg(offsetOf(track, sample)).read(piece.data(), std::ssize(piece)))
            throw WriteError(name_, errno);
        to.write(piece.data(), std::ssize(piece));
    }
    to.write(reinterpret_cast<const char*>(&block_[starts_[track] * blockSamples_]),
             static_cast<std::streamsize>(held_ * widths_[track] * sizeof(float)));
}
// NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)

} // namespace ferretsim
