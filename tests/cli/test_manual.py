"""The manual is true: its commands run and print what it shows, its links lead somewhere, and no flag is
left out."""

import re
from urllib.parse import unquote

import pytest

from manual import BLOCK, ROOT, check_examples, read

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_FOR_USERS = {"CHANGELOG.md", "architecture.md", "developing.md", "testing.md"}
NEEDS_SLURM = "cluster.md"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name != NEEDS_SLURM], ids=lambda page: page.name
)
def test_every_page_has_examples_that_do_what_is_shown(sim, monkeypatch, page):
    assert check_examples(page, sim, monkeypatch) > 0 or page.name in NOT_FOR_USERS


def prose_of(page):
    return BLOCK.sub("", read(page))


def anchors_of(page):
    """As GitHub makes them."""
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    names = [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles]
    return {f"{name}-{n}" if n else name for name in names for n in range(names.count(name))}


def links_of(page):
    """The file and the anchor of each relative link."""
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        path, _, anchor = unquote(link).partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target}#{anchor}"
        for page in PAGES
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_every_command_and_flag_is_in_the_manual(sim):
    listing = sim.output("--help").split("\nCommands")[1].split("\n\n")[0]
    commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)
    assert {"run", "sweep", "schema"} <= set(commands)
    reference = read(ROOT / "docs/commands.md")
    flag = re.compile(r"(?<![\w-])--?[a-z][\w-]*")
    for command in commands:
        assert f"`ferretsim {command}" in reference
        options = re.findall(r"^  (-\S+)", sim.output(command, "--help"), re.MULTILINE)
        assert "--help" in " ".join(options)
        assert set(flag.findall(" ".join(options))) - set(flag.findall(reference)) == set(), command
