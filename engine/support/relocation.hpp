#pragma once

#include <filesystem>
#include <string>

namespace ferretsim {

/// Takes the names of files that one file holds to those that a file in another place needs for them.
class Relocation {
public:
    Relocation(const std::filesystem::path& from, const std::filesystem::path& to)
        : from_(folderHolding(from)), to_(folderHolding(to)) {}

    std::string operator()(const std::string& name) const {
        const bool moves = from_ != to_ && !name.empty() && std::filesystem::path(name).is_relative();
        return moves ? std::filesystem::proximate(from_ / name, to_).generic_string() : name;
    }

private:
    static std::filesystem::path folderHolding(const std::filesystem::path& file) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
    }

    std::filesystem::path from_, to_;
};

} // namespace ferretsim
