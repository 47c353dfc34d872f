"""The extension finds, installs and renews its server. Its real modules run here, against fake programs."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest

from levelsmith.version import VERSION
from tests.editors.building import building
from tests.support import PATIENCE, PROGRAM, ROOT, needs

EXTENSION = ROOT / "vscode-extension"

# Its environment holds a copy of itself, whose pip takes the "wheel" for the program.
PYTHON = f"""#!{sys.executable} -IS
import os, shutil, sys
arguments, here = sys.argv[2:], os.path.dirname(sys.argv[0])
if arguments[:2] == ["-m", "venv"]:
    os.makedirs(arguments[-1] + "/bin")
    shutil.copy(sys.argv[0], arguments[-1] + "/bin/python")
elif arguments[:2] == ["-m", "pip"]:
    if os.environ.get("OFFLINE"):
        sys.exit("ERROR: No matching distribution found for lark")
    shutil.copy(arguments[-1], here + "/levelsmith")
"""
SERVER = f"""#!{sys.executable} -IS
import json, sys
if sys.argv[1] == "--version":
    print("levelsmith VERSION")
    sys.exit()
while header := sys.stdin.buffer.readline():
    sys.stdin.buffer.readline()
    request = json.loads(sys.stdin.buffer.read(int(header.split()[1])))
    result = dict(protocol=PROTOCOL, version="VERSION")
    body = json.dumps(dict(jsonrpc="2.0", id=request["id"], result=result))
    print(f"Content-Length: {{len(body)}}\\r\\n\\r\\n{{body}}", end="", flush=True)
"""
FAILURE = "#!/bin/sh\necho 'No module named lark' >&2; exit 1\n"


def server_of(version, protocol_step=0):
    text = (EXTENSION / "src/protocol.ts").read_text(encoding="utf-8")
    protocol = int(text.partition("PROTOCOL = ")[2].partition(";")[0]) + protocol_step
    return SERVER.replace("VERSION", version).replace("PROTOCOL", str(protocol))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    needs(shutil.which("npm"), "Node")
    with building():
        subprocess.run(
            ["make", "--silent", "vscode-extension/node_modules/.package-lock.json"], cwd=ROOT, check=True
        )
    target = tmp_path_factory.mktemp("bundle") / "server.cjs"
    flags = ["--bundle", "--platform=node", "--external:vscode", "--external:vscode-languageclient/node"]
    command = ["node_modules/.bin/esbuild", "src/server/server.ts", *flags, f"--outfile={target}"]
    subprocess.run(command, cwd=EXTENSION, check=True, capture_output=True)
    return target


class Machine:
    """A machine has the extension, with release 1.0 as its wheel, and only what a test puts on its PATH."""

    def __init__(self, home, bundle):
        self.home, self._bundle = home, bundle
        self.plant("wheel/levelsmith.whl", server_of("1.0"))

    def plant(self, name, script):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script)
        path.chmod(0o755)
        return path

    def window(self, *calls, **environment):
        """Opens a window, calls these methods of its `Server`, and returns what happened in it."""
        folders = [str(self.home / name) for name in ("bin", "later", "Microsoft/WindowsApps")]
        environment |= {"PATH": os.pathsep.join(folders), "NODE_PATH": str(EXTENSION / "node_modules")}
        driver = Path(__file__).with_name("setup_driver.cjs")
        command = [shutil.which("node"), driver, self._bundle, self.home, *calls]
        lines = subprocess.check_output(command, env=environment, timeout=5 * PATIENCE).splitlines()
        return list(takewhile(lambda event: "done" not in event, map(json.loads, lines)))

    @property
    def copies(self):
        return sorted((self.home / "storage").iterdir())


@pytest.fixture
def machine(tmp_path, bundle):
    return Machine(tmp_path, bundle)


@pytest.fixture
def installed(machine):
    machine.plant("bin/python3", PYTHON)
    (event,) = machine.window("install")
    assert event["started"] == f"1.0 at {machine.copies[0]}/bin/levelsmith"
    return machine


def test_without_python_the_offer_leads_to_a_message_that_says_so(machine):
    offer, failure = machine.window("ready", "install")
    assert "Install" in offer["buttons"]
    assert "needs Python 3.11 or later" in failure["message"]
    assert failure["buttons"] == ["Get Python", "Try Again"]
    assert machine.copies == []


@pytest.mark.parametrize(
    "name", ["later/python3", "Microsoft/WindowsApps/python.exe", "Microsoft/WindowsApps/py.exe"]
)
def test_python_is_found_behind_one_that_is_too_old_and_among_the_app_aliases(machine, name):
    machine.plant("bin/python3", FAILURE)
    machine.plant(name, PYTHON)
    (event,) = machine.window("install")
    assert event["started"].startswith("1.0 at ")


def test_a_failing_pip_is_quoted_and_leaves_nothing_behind(machine):
    machine.plant("bin/python3", PYTHON)
    failure, offer = machine.window("install", "ready", OFFLINE="1")
    assert "No matching distribution found for lark" in failure["message"]
    assert failure["buttons"] == ["Try Again", "Show Log"]
    assert "Install a private copy" in offer["message"]
    assert machine.copies == []


def test_a_failed_install_leaves_the_working_server_running_and_in_place(installed):
    copies = installed.copies
    started, failure = installed.window("ready", "install", OFFLINE="1")
    assert "could not be installed" in failure["message"]
    assert installed.copies == copies
    assert installed.window("ready") == [started]


def test_an_update_renews_the_copy_once_and_clears_the_old_one_away_a_day_later(installed):
    (old,) = installed.copies
    installed.plant("wheel/levelsmith.whl", server_of("2.0"))
    (event,) = installed.window("ready")
    assert event["started"].startswith("2.0 at ")
    assert installed.window("ready", OFFLINE="1") == [event]
    (new,) = set(installed.copies) - {old}
    assert old.exists()
    for age, copy in enumerate((old, new)):
        os.utime(copy / "installed", (age + 1, age + 1))
    assert installed.window("ready") == [event]
    assert installed.copies == [new]


def test_the_folder_of_the_first_release_is_renewed_too(machine):
    machine.plant("bin/python3", PYTHON)
    machine.plant("storage/server/bin/levelsmith", server_of("0.1"))
    machine.plant("storage/server/installed", "another hash")
    (event,) = machine.window("ready")
    assert event["started"].startswith("1.0 at ")


@pytest.mark.parametrize(
    ("wheel", "offline"), [(server_of("2.0"), "1"), (FAILURE, "")], ids=["pip", "program"]
)
def test_the_old_copy_serves_on_if_its_renewal_fails(installed, wheel, offline):
    installed.plant("wheel/levelsmith.whl", wheel)
    failure, event = installed.window("ready", OFFLINE=offline)
    assert "lark" in failure["message"]
    assert event["started"].startswith("1.0 at ")
    assert len(installed.copies) == 1


@pytest.mark.parametrize(("step", "advice"), [(-1, "Update it,"), (1, "Update the extension,")])
def test_a_server_of_another_release_is_stopped_and_the_older_side_is_named(machine, step, advice):
    program = machine.plant("bin/levelsmith", server_of("7.0", step))
    stopped, failure = machine.window("ready")
    assert stopped == {"stopped": True}
    assert f"Levelsmith 7.0 at {program} does not match this extension. {advice}" in failure["message"]


def test_the_real_server_matches_the_extension(machine):
    program = machine.plant("bin/levelsmith", f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n')
    (event,) = machine.window("ready")
    assert event["started"] == f"{VERSION} at {program}"


@pytest.mark.parametrize(
    "script",
    ["#!/bin/sh\necho Python 3.12.1\n", "#!/bin/sh\nexit 2\n", "#!/bin/sh\nread answer\n", "Map\nEndOfMap\n"],
    ids=["another program", "no --version", "it waits for input", "no program"],
)
def test_a_wrong_program_in_the_setting_is_called_that(machine, script):
    program = machine.plant("tools/other", script)
    (failure,) = machine.window("ready", SETTING=str(program))
    assert failure["message"].startswith(
        f"The setting levelsmith.path names {program}, which is not Levelsmith."
    )
    assert "Open Setting" in failure["buttons"]


def test_a_levelsmith_that_is_broken_gives_its_last_words(machine):
    (failure,) = machine.window("ready", SETTING=str(machine.plant("tools/levelsmith", FAILURE)))
    assert "does not start (No module named lark)" in failure["message"]
