// ferretsim schema
#include "cli/options/arguments.hpp"
#include "level/keys/reference.hpp"

namespace ferretsim::cli {

int schemaCommand(Words words) {
    Arguments("ferretsim schema",
              "Prints the JSON Schema of a level file, from which an editor can complete and check one.",
              "Example:\n  ferretsim schema > level.schema.json")
        .parse(words);
    print(levelSchema());
    return exitDone;
}

} // namespace ferretsim::cli
