"""Links between the maps of a folder, and which files are maps."""

import pytest

import levelsmith
from levelsmith.formats.pacman.detect import is_pacman_map
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from levelsmith.text.source import Source
from tests.pacman.maps import boxed
from tests.support import run

ROOM = boxed("R**")


def leading_to(name):
    return boxed("R*0", header=[f"mapchange={name}"])


def findings(folder, name, files):
    return levelsmith.load(folder({"hall.pacman": leading_to(name), **files}) / "hall.pacman").check()


@pytest.mark.parametrize(
    ("name", "file"),
    [
        *[
            ("cellar", file)
            for file in ("cellar", "cellar.pacman", "cellar.txt", "cellar.PACMAN.txt", "cellar.dat")
        ],
        ("cellar.map", "cellar.map"),
        ("level 1.2", "level 1.2.pacman"),
        ("café", "café.pacman"),
        ("hall", "cellar.pacman"),
    ],
)
def test_a_name_matches_with_or_without_an_extension(folder, name, file):
    assert findings(folder, name, {file: ROOM}) == []


def test_a_typo_is_a_warning_with_the_nearest_map(folder):
    [finding] = findings(folder, "celar", {"cellar": ROOM, "celars.png": b"\x89PNG\0"})
    assert (finding.rule, finding.severity, finding.fix.edits[0].text) == ("unknown-map", "warning", "cellar")


def test_letter_case_is_named_as_the_cause(folder):
    [finding] = findings(folder, "Cellar", {"cellar.pacman": ROOM})
    assert "letter case" in finding.note


def test_without_other_maps_it_is_a_note(folder):
    [finding] = findings(folder, "cellar", {"notes.txt": "to do", "cellar/a.pacman": ROOM})
    assert (finding.rule, finding.severity) == ("unknown-map", "info")


def test_an_unsaved_map_counts_and_its_arrival_makes_the_findings_stale(folder):
    root = folder({"hall.pacman": leading_to("cellar")})
    before = Workspace().open(root / "hall.pacman")
    assert len(linter.check(before)) == 1
    buffers = {root / "cellar.pacman": Source("cellar.pacman", ROOM)}
    assert before.folder.is_stale(buffers)
    assert linter.check(Workspace(buffers=buffers).open(root / "hall.pacman")) == []


@pytest.mark.parametrize(
    ("name", "file", "content"),
    [
        ("orchard", "orchard.png", b"\x89PNG\0"),
        ("orchard.png", "orchard.png", b"\x89PNG\0"),
        ("orchard", "orchard.svg", "<svg><text>orchard</text></svg>"),
        ("orchard", "orchard.txt", "Ideas for the orchard"),
    ],
)
def test_a_file_that_is_no_map_does_not_satisfy_a_link(folder, name, file, content):
    [finding] = findings(folder, name, {file: content})
    assert (finding.rule, finding.note) == ("unknown-map", f"`{file}` is not a map")


@pytest.mark.parametrize(
    ("links", "unreached"),
    [
        ({"a": None, "b": None}, []),
        ({"a": "b", "b": "a", "c": None}, ["c"]),
        ({"a": "b", "b": "a", "c": "a"}, ["c"]),
        ({"a": "b", "b": "a", "c": "c"}, ["c"]),
        ({"hall": "cellar", "cellar": "attic", "attic": None}, []),
        ({"a": "b", "b": "a", "start": "a"}, []),
        ({"a": "b", "b": None, "start": "b"}, ["a"]),
    ],
)
def test_a_map_that_no_link_reaches_gets_a_note(folder, links, unreached):
    top = folder({f"{name}.pacman": leading_to(to) if to else ROOM for name, to in links.items()})
    found = [(name, each.rule) for name in links for each in levelsmith.load(top / f"{name}.pacman").check()]
    assert [name for name, rule in found if rule != "dead-end-map"] == unreached
    last = [name for name, to in links.items() if to is None and name in links.values()]
    assert [name for name, rule in found if rule == "dead-end-map"] == last
    result = run("check", "--strict")
    assert (result.code, result.out.count("info[unreachable-map]")) == (0, len(unreached))


def test_a_link_counts_from_a_map_with_another_suffix_that_no_link_reaches(folder):
    files = {"start.pacman": leading_to("hall"), "hall.pacman": ROOM, "cellar.pacman": ROOM}
    folder({**files, "attic.txt": leading_to("cellar")})
    assert "unreachable-map" not in [each.rule for each in levelsmith.load("cellar.pacman").check()]


def test_a_link_from_a_map_with_another_suffix_counts(folder):
    folder({"start": leading_to("hall"), "hall.txt": leading_to("cellar"), "cellar.pacman": ROOM})
    assert run("check", "--ignore", "dead-end-map").err == "Checked 3 files: no problems.\n"


@pytest.mark.parametrize(
    "text",
    [
        ROOM,
        "\n\n" + ROOM.replace("=", " = ").replace("\n", "\r"),
        ROOM.replace("x=5\n", "x=5"),
        ROOM.upper(),
        ROOM.replace("MAPSTART\n", ""),
        ROOM.replace("x=5", "x=five"),
        ROOM.replace("*", "."),
        ROOM + "\nDrawn by Sam on a train\n",
        "dot_Score=1\nmapchange=cellar\n",
        "x=5\ny=3\n",
    ],
)
def test_a_map_is_known_by_how_it_opens(text):
    assert is_pacman_map(Source("level1", text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "x=5\n",
        f"How to make a map\n\n{ROOM}",
        f"# Maps\n\n```\n{ROOM}```\n",
        f"Example:\n{ROOM}",
        f"{ROOM}\nThis is the smallest map that works.\nSave it beside the other maps.\n",
        "x=30\ny=25\nThese two options are always needed.\n",
        "x=1\ny=2\nprint(x + y)\n",
        "x=100\ny=200\nwidth=640\nheight=480\n",
        "max=1\nkey=2\nMAPSTART\n",
    ],
)
def test_prose_and_other_programs_files_are_not_maps(text):
    assert not is_pacman_map(Source("notes.txt", text))


def test_a_folder_walk_takes_the_maps_and_leaves_the_readme(folder):
    folder(
        {
            "start": leading_to("map1"),
            "map1.txt": ROOM,
            "README": ROOM + "Like so.\n",
            "help.txt": "Try\n" + ROOM,
        }
    )
    assert run("check", "--ignore", "dead-end-map").err == "Checked 2 files: no problems.\n"
