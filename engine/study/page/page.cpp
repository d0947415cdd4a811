#include "study/page/page.hpp"

#include "files/pending_file.hpp"
#include "study/page/overlay_data.hpp"
#include "study/page/run_data.hpp"
#include "study/page/sweep_data.hpp"
#include "study/stored_tables.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

namespace ferretsim {

PageData pageDataOf(std::span<const PageInput> inputs, const Proceed& proceed) {
    PageData data;
    JsonText object('{');
    JsonText runs('[');
    bool isSweep = false;
    for (const PageInput& input : inputs) {
        const std::unique_ptr<OutputReader> file = openOutput(input.file);
        page::Notes notes;
        isSweep = !file->sweepColumns().empty();
        if (isSweep && inputs.size() > 1)
            throw errorIn(input.label, "only runs can be overlaid, and this is a sweep");
        if (isSweep)
            page::addSweep(object, *file, notes);
        else
            runs.add(page::runData(*file, input, inputs.size(), proceed, notes));
        if (const std::string cut = file->signOfCut(); !cut.empty())
            notes.push_back("it is not whole: " + cut);
        for (const std::string& note : notes)
            data.notes.push_back(input.label + ": " + note);
    }
    object.add("kind", jsonQuoted(isSweep ? "sweep" : "runs"));
    if (isSweep) {
        object.add("name", jsonQuoted(inputs.front().label));
    } else {
        object.add("runs", runs.finish());
        object.add("overlay", inputs.size() == 2 ? page::overlayData(inputs[0], inputs[1]) : "null");
    }
    object.add("notes", jsonListOf(data.notes, jsonQuoted));
    data.json = object.finish();
    return data;
}

// JSON has a < only within a string, where it can be escaped. Then no name can end the script element.
void writePage(const std::filesystem::path& name, std::string_view pageTemplate, const PageData& data) {
    constexpr std::string_view marker = "@DATA@";
    const std::size_t place = pageTemplate.find(marker);
    std::string text(pageTemplate.substr(0, place));
    for (const char c : data.json)
        text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    text += pageTemplate.substr(place + marker.size());
    writeWholeFile(name, text);
}

} // namespace ferretsim
