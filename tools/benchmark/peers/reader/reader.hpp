// Reads a level that `ferretsim check` accepts.
#pragma once

#include "common/level.hpp"
#include "reader/object.hpp"

namespace peers {

class Reader {
public:
    explicit Reader(const Json& json);

    Level level;

private:
    struct Marker {
        std::string parent;
        Pose pose;
    };
    struct JointEnd {
        int body = -1;
        Pose pose; // of the entity in the body's frame
        bool marker = false;
    };

    void uses(const char* feature, bool condition = true) {
        if (condition)
            level.features.insert(feature);
    }

    static Pose readPose(Object& o);
    void readTime(const Json& json);
    void readCombine(const Json& json);
    PairOverride readCoefficients(Object& o, double highestFriction);
    int addMaterial(const Json& json, const std::string& name);
    int material(const Json* json, int fallback = 0);
    void readPair(const Json& json);
    Scope readScope(Object& owner);
    void readZone(const Json& json);

    /// The `shape` (or `type`) of `o`: an object, or a word with its dimensions beside it.
    Shape readShape(Object& o);
    Shape readDimensions(Object& o, const std::string& word);

    /// Appends the body's shapes to the level and returns the material of each.
    std::vector<int> readShapes(Object& o);
    static std::array<bool, 3> readLocks(const Json* json);
    static void readMass(Object& o, MassProperties& m);
    uint32_t layerBit(const std::string& name);
    void readBody(const Json& json, int number);
    void addCopies(const Body& body, const Json* repeat);
    void readMarker(const Json& json);
    JointEnd resolveEnd(std::string name) const;
    void readFrames(Object& o, Joint& j) const;
    void noteFeatures(const Joint& j);
    void readJoint(const Json& json);
    void readWind(const Json& json);

    std::map<std::string, int> materialIndex_, inlineMaterialIndex_, bodyIndex_;
    std::map<std::string, size_t> layerIndex_;
    std::map<std::string, Marker> markers_;
    std::map<Surface, int> surfaceIndex_;
};

} // namespace peers
