"""Tests `levelsmith check`."""

import json
import os
import stat

import pytest

import levelsmith
from levelsmith.formats.pathery.document import PatheryDocument
from levelsmith.project import workspace
from tests.support import run

GOOD = "Map\ns1 1 f1\nEndOfMap\nFill 1 Ice EndOfLine\n"
IDLE = GOOD + "Fill Ice Ice EndOfLine\n"
TYPO = GOOD.replace("Ice", "Ise")
UNCLOSED = 'Name "Caf\xe9"\nMap\ns1 1 f1\nEndOfMap\nFill 1 Ice // d\xe9j\xe0\nWallCount 3\n'
CLOSED = UNCLOSED.replace("Ice", "Ice EndOfLine").replace("3", "3 EndOfLine")


def found(*arguments):
    records = json.loads(run("check", *arguments, "--output-format", "json").out)
    return [(record["file"].replace(os.sep, "/"), record["rule"]) for record in records]


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [
        (GOOD, ["--strict"], 0),
        (IDLE, [], 0),
        (IDLE, ["--strict"], 1),
        (TYPO, [], 1),
        ("Map\ns1 1 f1\nEndOfMap", ["--strict"], 0),
    ],
)
def test_exit_codes(folder, text, flags, code):
    folder({"a.blockcode": text})
    assert run("check", *flags).code == code


def test_json(folder):
    folder({"a.blockcode": TYPO})
    start, end = {"line": 4, "column": 8}, {"line": 4, "column": 11}
    assert json.loads(run("check", "--output-format", "json").out) == [
        {
            "file": "a.blockcode",
            "format": "blockcode",
            "rule": "unknown-block",
            "severity": "error",
            "message": "no command or block is named `Ise`; did you mean Ice?",
            "start": start,
            "end": end,
            "cell": None,
            "related": [],
            "fix": {
                "title": "Change to Ice",
                "safe": False,
                "edits": [{"file": "a.blockcode", "start": start, "end": end, "text": "Ice"}],
            },
            "chance": None,
            "seed": None,
            "note": None,
            "help": None,
        }
    ]


def test_concise_findings_go_to_standard_output_and_the_summary_to_standard_error(folder):
    folder({"a.blockcode": IDLE, "b.blockcode": GOOD})
    result = run("check", "--output-format", "concise")
    assert result.out == "a.blockcode:5:1: warning[no-effect]: this replaces Ice with Ice\n"
    assert result.err == "Checked 2 files: 1 warning.\n"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: ("\ufeff" + text).encode("utf-16-le"),
        lambda text: ("\ufeff" + text.replace("\n", "\r")).encode("utf-16-be"),
    ],
)
def test_fix_keeps_encoding_line_ends_permissions_and_links(folder, save):
    home = folder({"real/a.blockcode": save(UNCLOSED)})
    (home / "real/a.blockcode").chmod(0o640)
    (home / "link.blockcode").symlink_to("real/a.blockcode")
    result = run("check", "link.blockcode", "--fix", "--ignore", "guessed-encoding")
    assert (result.code, result.err) == (0, "Checked 1 file: no problems. Fixed 2.\n")
    assert (home / "real/a.blockcode").read_bytes() == save(CLOSED)
    assert stat.S_IMODE((home / "real/a.blockcode").stat().st_mode) == 0o640
    assert (home / "link.blockcode").is_symlink()


def test_fix_never_guesses(folder):
    home = folder({"a.blockcode": TYPO})
    assert run("check", "--fix").code == 1
    assert (home / "a.blockcode").read_text() == TYPO


def test_a_write_that_fails_leaves_the_file_whole(folder, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    home = folder({"a.blockcode": UNCLOSED})
    monkeypatch.setattr(os, "fsync", disk_full)
    result = run("check", "--fix")
    assert (result.code, result.err) == (2, "error: cannot write a.blockcode: no space left on device\n")
    assert [(path.name, path.read_bytes()) for path in home.iterdir()] == [("a.blockcode", UNCLOSED.encode())]


def test_a_rule_gives_a_hundred_findings_and_counts_the_rest_but_fix_mends_them_all(folder):
    folder({"a.blockcode": GOOD + "WallCount 1\n" * 2500})
    lines = run("check", "--output-format", "concise").out.splitlines()
    assert len(lines) == 101
    assert lines[-1].endswith("error[missing-end-of-line]: 2,400 more findings from here on")
    assert run("check", "--fix").err.endswith("no problems. Fixed 2,500.\n")


def test_select_ignore_and_comments(folder):
    silenced = (
        GOOD
        + "// levelsmith: ignore no-effect\nFill Ice Ice EndOfLine\n"
        + "Fill Ice Ice EndOfLine // levelsmith: ignore no-effect"
    )
    folder({"a.blockcode": IDLE + "Fill 2 Rok EndOfLine", "b.blockcode": silenced})
    assert found() == [("a.blockcode", "no-effect"), ("a.blockcode", "unknown-block")]
    assert (
        found("--select", "no-effect,unplayable")
        == found("--ignore", "unknown-block")
        == [("a.blockcode", "no-effect")]
    )
    result = run("check", "--select", "no-efect")
    assert (result.code, result.err) == (2, "error: no rule is named `no-efect`; did you mean no-effect?\n")


def test_a_walk_finds_levels_and_nothing_else(folder):
    home = folder(
        {
            ".git/HEAD": "",
            ".gitignore": "build/\n*.old.blockcode\n!keep.old.blockcode\n",
            "levels/Ch\xe2teau 1.BLOCKCODE.txt": TYPO,
            "levels/pasted": "3.1.0.A...:,s1.,w1.,f1.",
            "levels/keep.old.blockcode": TYPO,
            "levels/a.old.blockcode": TYPO,
            "levels/README.txt": "Try 3.1.0.A...:,s1.,w1.,f1.",
            "levels/photo": b"\x89PNG\0\0",
            "build/a.blockcode": TYPO,
            "env/pyvenv.cfg": "",
            "env/a.blockcode": TYPO,
        }
    )
    (home / "levels/loop").symlink_to(home)
    (home / "levels/self.blockcode").symlink_to("self.blockcode")
    os.mkfifo(home / "levels/pipe.blockcode")
    expected = ["levels/Ch\xe2teau 1.BLOCKCODE.txt", "levels/keep.old.blockcode", "levels/pasted"]
    assert [file for file, _ in found()] == [file for file, _ in found("levels", "levels/pasted")] == expected
    assert found("build") == found("build/a.blockcode") == [("build/a.blockcode", "unknown-block")]


@pytest.mark.parametrize(
    ("name", "content", "is_level"),
    [
        ("config", "x=10\ny=20\n", False),
        ("sizes.csv", "S,P\n", False),
        ("doom.lvl", b"\0\x80\n\\.\xff", False),
        ("start", "x=3\ny=1\nMAPSTART\n#r#\n", True),
        ("start.txt", "x=3\ndot_Score=1\n".encode("utf-16"), True),
        ("tab.csv", "S,P,1\n", True),
        ("World - NPCs.csv", "id,name,text\n1,Ada,Hello\n", True),
        pytest.param("long.txt", f"/*{'é' * 70_000}*/\n// random\n", True, id="late heading"),
    ],
)
def test_content_claims_a_file_in_a_folder_only_on_strong_evidence(folder, name, content, is_level):
    folder({name: content})
    assert ("found no level" not in run("check").err) == is_level


def test_weaker_evidence_does_for_a_file_that_is_named(folder):
    folder({"config": "x=10\ny=20\n", "sizes.csv": "S,P\n"})
    assert [levelsmith.load(name).format for name in ("config", "sizes.csv")] == ["pacman", "weaver"]


def test_a_walk_decodes_a_level_once_and_other_files_never(folder, monkeypatch):
    decoded, real = [], workspace.decode
    monkeypatch.setattr(workspace, "decode", lambda name, *rest: decoded.append(name) or real(name, *rest))
    folder({"pasted.txt": "3.1.0.A...:,s1.1,f1.", "notes.txt": "Some notes", "sales.csv": "a,1\n"})
    assert (run("check").err, decoded) == ("Checked 1 file: no problems.\n", ["pasted.txt"])


@pytest.mark.parametrize(
    ("paths", "code"),
    [
        ([], 1),
        (["."], 1),
        (["--diff"], 1),
        (["docs"], 1),
        (["old"], 0),
        (["drafts"], 0),
        (["old", "docs"], 1),
    ],
)
def test_strict_fails_on_no_level_unless_what_is_named_is_excluded(folder, paths, code):
    levels = dict.fromkeys(["old/a.blockcode", "drafts/a.blockcode"], TYPO)
    folder({"levelsmith.toml": 'exclude = ["old", "drafts/*.blockcode"]', "docs/a.md": "", **levels})
    assert (run("check", *paths).code, run("check", "--strict", *paths).code) == (0, code)


def test_it_says_when_it_found_no_level(folder):
    result = run("check", "--output-format", "json")
    assert (result.code, result.out, result.err) == (
        0,
        "[]\n",
        "warning: found no level file in this folder\n",
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.blockcode", None, "no such file"),
        ("photo.blockcode", b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        ("notes.md", b"# Notes", "pass --format"),
        ("doom.lvl", b"E1M1", "pass --format spelunky2"),
        ("blank.txt", b"", "it is empty"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause_and_the_rest_are_checked(folder, name, content, cause):
    folder({"z.blockcode": TYPO} | ({} if content is None else {name: content}))
    result = run("check", name, "z.blockcode")
    assert result.code == 2
    assert cause in result.err
    assert "unknown-block" in result.out


def test_a_file_past_the_limit_gets_one_error(folder):
    folder({"a.blockcode": b"/" * (2**24 + 1)})
    assert found() == [("a.blockcode", "too-large")]
    assert run("generate", "a.blockcode").code == 1


def test_an_internal_error_is_contained(folder, monkeypatch):
    real = PatheryDocument.check
    monkeypatch.setattr(
        PatheryDocument,
        "check",
        lambda self, context: real(self, context) if self.source.id != "a.blockcode" else 1 / 0,
    )
    folder({"a.blockcode": GOOD, "b.blockcode": TYPO})
    result = run("check")
    assert result.code == 2
    assert "a.blockcode: internal error (ZeroDivisionError" in result.err
    assert "unknown-block" in result.out


def test_a_short_utf8_file_is_not_taken_for_windows_1252(folder):
    folder({"npcs.weaver.csv": "id,name,text\n,Ada,Hello\n\u0663,Bo,Hi\n1234567890,Cy,Hey"})
    assert "\u0663" in run("check").out
