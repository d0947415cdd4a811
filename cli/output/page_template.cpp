#include "cli/output/page_template.hpp"

// The assembler reads the page: compilers need not accept a string literal of its length.
asm(".pushsection .rodata\n"
    "ferretsimPageText:\n"
    ".incbin \"" FERRETSIM_PAGE_FILE "\"\n"
    ".byte 0\n"
    ".popsection\n");

extern "C" [[gnu::visibility("hidden")]] const char ferretsimPageText[]; // NOLINT(*-avoid-c-arrays)

namespace ferretsim::cli {

std::string_view pageTemplate() {
    return static_cast<const char*>(ferretsimPageText);
}

} // namespace ferretsim::cli
