// ferretsim merge FILE... -o FILE
#include "study/sweep/merge.hpp"

#include "cli/options/sweep_options.hpp"
#include "files/output_files.hpp"

namespace ferretsim::cli {

int mergeCommand(Words words) {
    Arguments arguments("ferretsim merge",
                        "Joins the shards of a sweep into the file that one process would have written.",
                        "Example:\n  ferretsim merge part*.h5 -o all.h5\n\n"
                        "Exit codes: 0 done; 2 a shard is missing or does not belong, and nothing written; 3 "
                        "writing failed.");
    std::vector<std::string> shardNames;
    std::vector<std::string> outputNames;
    std::optional<std::string> summary;
    arguments.positional("FILE", shardNames, "The files of sweep --shard, in any order");
    arguments.option("-o,--output", "FILE", outputNames, "A .csv or .h5 file to write; may be repeated");
    arguments.option("--summary", "FILE.csv", summary, summaryHelp);
    arguments.parse(words);
    if (outputNames.empty() && !summary)
        throw InputError("give -o FILE, the .csv or .h5 file to write");

    const std::vector<std::filesystem::path> shards(shardNames.begin(), shardNames.end());
    const std::vector<std::filesystem::path> outputs(outputNames.begin(), outputNames.end());
    std::vector<std::filesystem::path> written = outputs;
    if (summary)
        written.emplace_back(*summary);
    refuseClashes(written, shards);
    if (const Failures failures = mergeShards(shards, outputs, summary); failures.count > 0)
        report("warning: " + failures.text() + "\n");
    return exitDone;
}

} // namespace ferretsim::cli
