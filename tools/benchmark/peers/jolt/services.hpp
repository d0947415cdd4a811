#pragma once

#include "common/run.hpp"

#include <Jolt/Jolt.h>

// These need Jolt.h first.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSettings.h>

namespace peers {

inline constexpr JPH::ObjectLayer stillLayer = 0, movingLayer = 1;

/// What a program sets up once, however many worlds it runs.
struct Services {
    explicit Services(const Job& job)
        : scratch(JPH::uint(std::min<size_t>((16 << 20) + 16384 * job.level.bodies.size(), 1 << 30))) {
        if (job.threads == 1)
            jobs = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        else
            jobs = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                              job.threads - 1);
        for (JPH::ObjectLayer layer : {stillLayer, movingLayer}) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(JPH::uint8(layer)));
            pairFilter.EnableCollision(layer, movingLayer);
        }
        treeFilter.emplace(trees, 2, pairFilter, 2);
    }
    JPH::TempAllocatorImplWithMallocFallback scratch;
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
    JPH::ObjectLayerPairFilterTable pairFilter{2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> treeFilter;
};

} // namespace peers
