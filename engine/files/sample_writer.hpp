#pragma once

#include "tables/rows.hpp"

#include <cstdint>
#include <vector>

namespace ferretsim {

/// The recorded tables at one time. The first is the one that a format with room for only one takes.
struct Sample {
    double time = 0; ///< s
    std::vector<Rows> tables;
    bool onlyTimed = false; ///< this time is not sampled, and tables whose rows are not timed are empty
};

enum class Completeness : std::uint8_t { Whole, Partial };

/// Takes the samples of a run as they come, in memory that does not grow. Throws WriteError.
class SampleWriter {
public:
    SampleWriter() = default;
    SampleWriter(const SampleWriter&) = delete;
    SampleWriter& operator=(const SampleWriter&) = delete;
    virtual ~SampleWriter() = default;

    virtual void write(const Sample& sample) = 0;

    /// Writes what is held back and closes the file. Without it the file may be unreadable.
    virtual void finish(Completeness completeness) = 0;
};

} // namespace ferretsim
