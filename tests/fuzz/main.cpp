// fuzzer --target=NAME, followed by libFuzzer's arguments. Built without libFuzzer, it takes a folder instead
// and tries each file in it once.
#include "fuzz/mutation.hpp"
#include "fuzz/targets.hpp"
#include "support/read_file.hpp"

#include <cstdio>
#include <filesystem>
#include <map>

namespace {

using Target = void (*)(std::string_view);

Target targetNamed(std::string_view flag) {
    namespace fuzz = ferretsim::fuzz;
    const std::map<std::string_view, Target> targets{
        {"--target=level", fuzz::level},           {"--target=paths", fuzz::paths},
        {"--target=expression", fuzz::expression}, {"--target=values", fuzz::values},
        {"--target=materials", fuzz::materials},   {"--target=csv", fuzz::csv}};
    const auto found = targets.find(flag);
    if (found == targets.end()) {
        std::fputs("usage: fuzzer --target=level|paths|expression|values|materials|csv ...\n", stderr);
        std::exit(2);
    }
    return found->second;
}

} // namespace

#ifdef FERRETSIM_FUZZ

namespace {
Target chosen = nullptr; // libFuzzer passes no context
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    chosen = targetNamed(*count > 1 ? (*arguments)[1] : "");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    ferretsim::fuzz::accepts([&] { chosen({bytes, size}); });
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
    namespace fuzz = ferretsim::fuzz;
    std::string text;
    if (chosen == fuzz::level && seed % 3 != 0 && fuzz::accepts([&] {
            text = fuzz::mutatedLevel({bytes, size}, seed);
        }) &&
        text.size() <= room)
        return text.copy(bytes, room);
    return LLVMFuzzerMutate(bytes, size, room);
}

#else

int main(int count, char** arguments) {
    const Target target = targetNamed(count == 3 ? arguments[1] : "");
    int accepted = 0;
    for (const auto& seed : std::filesystem::directory_iterator(arguments[2])) {
        std::fprintf(stderr, "%s\n", seed.path().c_str());
        const std::string input = ferretsim::readFile(seed.path(), ferretsim::mostLevelBytes);
        accepted += ferretsim::fuzz::accepts([&] { target(input); }) ? 1 : 0;
    }
    std::fprintf(stderr, "%d accepted\n", accepted);
    return accepted > 0 ? 0 : 1;
}

#endif
