"""Tests what CI uses: annotations, SARIF, diffs, standard input, many files, the hook and the action."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml

from levelsmith.files import pool
from tests.cli.test_check import CLOSED, GOOD, IDLE, TYPO, UNCLOSED
from tests.manual import blocks
from tests.mending import games
from tests.support import PROGRAM, ROOT, needs, run
from tests.test_install import call, copy_of_project, git_url

SHORT = "Map\ns1 1 1 f1\n. . . .\nEndOfMap\n"
SHORT += "ReplacePoint 1 Ice Percent 25 EndOfLine\nReplacePoint 1 Ice Ice EndOfLine\n"
SCHEMA = ROOT / ".tools/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json"


def test_annotations_are_escaped(folder):
    folder({"a,b: 5%\n::error::.blockcode": SHORT})
    assert run("check", "--output-format", "github").out == (
        "::warning file=a%2Cb%3A 5%25%0A%3A%3Aerror%3A%3A.blockcode,line=6,endLine=6,col=1,endColumn=23,"
        "title=Levelsmith (not-enough-blocks)::a,b: 5%25\\n::error::.blockcode:6:1: "
        "needs 2 cells of selector 1, but in 25%25 of maps only 1 "
        "is left (see seed 1)%0Ahelp: put 1 more cell of 1 on the map, or place fewer blocks\n"
    )


def test_annotations_count_from_the_checkout_and_a_range_of_lines_has_no_columns(folder, monkeypatch):
    home = folder({"levels/a.blockcode": GOOD + "Fill Ice\nIce EndOfLine"})
    monkeypatch.setenv("GITHUB_WORKSPACE", str(home))
    monkeypatch.chdir("levels")
    assert run("check", "--output-format", "github").out.startswith(
        "::warning file=levels/a.blockcode,line=5,endLine=6,title="
    )


def test_sarif(folder):
    folder(
        {"my levels/a.blockcode": SHORT, "b.blockcode": GOOD.replace("Ice", "[a](b){0}"), "c.blockcode": TYPO}
    )
    log = json.loads(run("check", "--output-format", "sarif").out)
    (sarif_run,) = log["runs"]
    linked, typo, short = sarif_run["results"]
    assert r"`\[a\](b){{0}}`" in linked["message"]["text"]
    assert typo["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "Ice"}
    assert short["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "my%20levels/a.blockcode"}
    assert short["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 5
    assert short["properties"] == {"format": "blockcode", "chance": 0.25, "seed": 1}
    rule = sarif_run["tool"]["driver"]["rules"][short["ruleIndex"]]
    assert rule["id"] == "not-enough-blocks"
    assert "Wrong:" in rule["help"]["markdown"]
    schema = needs(SCHEMA if SCHEMA.exists() else None, "The SARIF schema (see .ci/run)")
    jsonschema.validate(log, json.loads(schema.read_text(encoding="utf-8")))


def test_diff_changes_nothing_and_git_can_apply_it(folder):
    before, after = (text.replace("\n", "\r\n").rstrip().encode() for text in (UNCLOSED, CLOSED))
    home = folder({"a.blockcode": before})
    result = run("check", "--diff")
    assert (result.code, (home / "a.blockcode").read_bytes()) == (1, before)
    subprocess.run([needs(shutil.which("git"), "git"), "apply", "-p0"], input=result.out.encode(), check=True)
    assert (home / "a.blockcode").read_bytes() == after
    assert (run("check", "--diff").code, run("check", "--diff").out) == (0, "")


def piped(text, *arguments):
    return subprocess.run([*PROGRAM, *arguments], input=text, capture_output=True, check=False)


def test_standard_input_is_checked_as_the_file_that_it_stands_for(folder):
    folder({"levels/levelsmith.toml": 'check.ignore = ["no-effect"]'})
    result = piped(
        (IDLE + "Rok").encode("utf-16"),
        "check",
        "-",
        "--stdin-filename",
        "levels/a.blockcode",
        "--output-format",
        "json",
    )
    assert [(each["file"], each["rule"]) for each in json.loads(result.stdout)] == [
        ("levels/a.blockcode", "unknown-block")
    ]
    assert piped(b"3.1.0.A...:,s1.1,f1.", "check", "-").returncode == 0
    assert piped(GOOD.encode(), "check", "-").returncode == 0
    assert b"pass --format" in piped(b"#@.#\n", "check", "-").stderr


def test_fix_on_standard_input_prints_the_text_and_writes_no_file(folder):
    result = piped(UNCLOSED.encode("cp1252"), "check", "-", "--fix", "--stdin-filename", "a.blockcode")
    assert (result.returncode, result.stdout) == (0, CLOSED.encode("cp1252"))
    assert list(folder({}).iterdir()) == []


def test_a_pool_gives_what_one_process_gives(folder, monkeypatch, eager_pool):
    texts = [TYPO, SHORT, GOOD, b"\0"]
    folder({f"{number:02}.blockcode": texts[number % 4] for number in range(20)})
    monkeypatch.setattr(pool, "cores", lambda: 1)
    alone = run("check")
    monkeypatch.setattr(pool, "cores", lambda: 3)
    assert run("check") == alone
    assert alone.err.endswith("Checked 15 files: 5 errors and 5 warnings. 5 more could not be checked.\n")


def test_a_killed_worker_ends_the_check(folder):
    folder({f"{number:02}.blockcode": GOOD for number in range(20)})
    # A spawned worker runs the top of this script too.
    script = """
import os
from levelsmith.cli import main
from levelsmith.files import pool
from levelsmith.tasks import linter

pool.cores, pool._SECONDS_TO_JUDGE_BY, pool._SECONDS_WORTH_A_POOL = lambda: 2, 0, 0
linter.check = lambda file, *_: os.kill(os.getpid(), 9) if file.name == "10.blockcode" else []
if __name__ == "__main__":
    main.main(["check"])
"""
    folder({"script.py": script})
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, timeout=60, check=False)
    assert result.returncode == 2
    assert b"a worker process ended early" in result.stderr


def test_fmt(folder):
    untidy = 'name  "Caf\xe9"\r\nmap\r\ns1 . f1\r\nendofmap\r\n'
    home = folder(
        {"a.blockcode": untidy.encode("cp1252"), "broken.blockcode": TYPO, "c.pathery": "2.1.0.A...:,s1.,f1."}
    )
    listed, shown = run("fmt", "--check"), run("fmt", "--diff")
    assert (listed.code, listed.out, shown.code) == (1, "Would format a.blockcode\n", 1)
    assert "-map\r\n" in shown.out
    assert "left as it is, because of broken.blockcode:4:8" in listed.err
    assert run("fmt").code == run("fmt", "--check").code == 0
    assert (home / "a.blockcode").read_bytes() == b'Name "Caf\xe9"\r\nMap\r\n  s1 .  f1\r\nEndOfMap\r\n'
    assert (home / "broken.blockcode").read_text() == TYPO


@pytest.mark.install
def test_the_hook_runs_under_pre_commit(folder, monkeypatch):
    home = folder({"game/a.blockcode": TYPO, "game/README.txt": "No level."})
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home / "cache"))
    project = copy_of_project(home)
    git_url(project)
    git_url(home / "game")
    [recipe] = [text for _, text in blocks(ROOT / "docs/ci.md") if text.startswith("repos:")]
    config = yaml.safe_load(recipe)
    config["repos"][0] |= {"repo": str(project), "rev": call("git", "rev-parse", "HEAD", cwd=project).strip()}
    folder({"game/.pre-commit-config.yaml": json.dumps(config)})
    command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    failed = subprocess.run(command, cwd="game", capture_output=True, text=True, check=False)
    assert failed.returncode == 1
    assert "error[unknown-block]" in failed.stdout
    folder({"game/a.blockcode": "Map\n  s1 f1\nEndOfMap\n"})
    assert call(*command, cwd="game").count("Passed") == 2


def test_the_recipes_pass_actionlint(folder):
    recipes = re.findall(
        r"```yaml workflow\n(.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert len(recipes) == 2
    # As a local action, so that actionlint holds the recipes' inputs against action.yml.
    files = {
        f".github/workflows/{n}.yml": text.replace("OWNER/levelsmith@main", "./")
        for n, text in enumerate(recipes)
    }
    home = folder({**files, "action.yml": (ROOT / "action.yml").read_bytes()})
    git_url(home)
    call(needs(shutil.which("actionlint"), "actionlint"), cwd=home)


def run_action(home, inputs):
    """Runs the action's scripts as a runner does, with a Python that starts only if it finds its library."""
    python = home / "tool cache/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f"""#!/bin/sh
case ":$LD_LIBRARY_PATH:" in *":{home}/tool cache/lib:"*) ;; *) echo "no libpython" >&2; exit 127;; esac
case "$1 $2" in
  "-m venv") mkdir -p "$3/bin"; cp "$0" "$3/bin/python";;
  "-m pip") cp "$0" "${{0%/*}}/levelsmith";;
  *) exec {shlex.join(PROGRAM)} "$@";;
esac
""")
    python.chmod(0o755)
    action = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
    context = {f"inputs.{name}": value for name, value in {"base": "", **inputs}.items()}
    context["steps.python.outputs.python-path"] = str(python)
    files = {name: home / name for name in ("GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    job = {**os.environ, **files, "RUNNER_TEMP": home / "temp", "GITHUB_ACTION_PATH": ROOT}

    def exported(name):
        return dict(line.split("=", 1) for line in files[name].read_text().splitlines())

    for step in action["runs"]["steps"][1:]:
        own = {name: context[value.strip("${ }")] for name, value in step["env"].items()}
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        result = subprocess.run(command, env=job | own, capture_output=True, text=True, check=False)
        assert "no libpython" not in result.stderr
        job |= exported("GITHUB_ENV")
        context |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in exported("GITHUB_OUTPUT").items()}
    assert list(exported("GITHUB_ENV")) == ["LEVELSMITH"]
    return result


@pytest.mark.slow
@pytest.mark.parametrize(("strict", "code"), [("true", 1), ("false", 0)])
def test_the_actions_scripts(folder, strict, code):
    home = folder({"my levels/a.blockcode": IDLE, "other/a.blockcode": TYPO})
    inputs = {"paths": "my levels\n", "strict": strict, "args": "--seeds 5", "sarif-file": "out.sarif"}
    result = run_action(home, inputs)
    assert result.returncode == code
    assert result.stdout.startswith("::warning file=my levels/a.blockcode")
    assert len(json.loads((home / "out.sarif").read_text())["runs"][0]["results"]) == 1


def test_the_action_summarises_a_change(folder):
    home = folder({"levelsmith.toml": games.TABLES, "my levels/a.txt": games.SOUND})
    git_url(home)
    folder({"my levels/a.txt": games.SPIKED})
    inputs = {"paths": "my levels", "strict": "false", "args": "", "sarif-file": "", "base": "HEAD"}
    assert run_action(home, inputs).returncode == 1
    assert "- it was playable, and is now unplayable" in (home / "GITHUB_STEP_SUMMARY").read_text()
