import queue
import signal
import subprocess
import sys
from threading import Thread

import pytest

from tests.analyze.generators import corridor
from tests.support import PROGRAM, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


class Watch:
    def __init__(self, arguments):
        command = [*PROGRAM, "generate", *arguments, "--watch"]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self._lines = queue.Queue()
        Thread(target=lambda: [self._lines.put(line) for line in self.process.stdout], daemon=True).start()

    def until(self, words):
        """What one round prints: the first round from now on that has these words."""
        while True:
            lines = [self._lines.get(timeout=30)]
            while "Watching for changes" not in lines[-1]:
                lines.append(self._lines.get(timeout=30))
            if words in "".join(lines):
                return "".join(lines)


@pytest.fixture
def watch():
    started = []

    def start(*arguments):
        started.append(Watch(arguments))
        return started[-1]

    yield start
    for each in started:
        each.process.send_signal(signal.SIGINT)
        try:
            assert each.process.wait(30) == 130
        finally:
            each.process.kill()


def named(name, *commands):
    return f'Name "{name}"\n' + corridor("ReplacePoint 1 Rock", *commands)


def test_it_follows_every_way_of_saving_and_outlives_mistakes(folder, watch):
    here = folder({"a.blockcode": named("First", "Fill 1 Rokc")})
    level, watching = here / "a.blockcode", watch("a.blockcode")
    assert "no level until you mend 1 error" in watching.until("Rokc")

    level.write_text(named("Second"))
    seed = watching.until("Second").split("--seed ")[1].split()[0]

    folder({"draft.tmp": named("Third", "ReplacePoint 2 Rock Percent 50")})
    level.rename(here / "backup.tmp")
    (here / "draft.tmp").rename(level)
    shown = watching.until("Third")
    assert f"seed {seed} " in shown
    assert "warning[unplayable]" in shown

    level.unlink()
    watching.until("cannot read a.blockcode")
    level.write_bytes(bytes(100))
    watching.until("it is not text")
    level.write_text(named("Fourth"), encoding="utf-16")
    watching.until("Fourth")


def test_it_follows_a_configuration_that_appears_above_it(folder, watch):
    folder({"levels/a.blockcode": named("Risky", "ReplacePoint 2 Rock Percent 50")})
    watching = watch("levels/a.blockcode")
    watching.until("warning[unplayable]")
    folder({"levelsmith.toml": "[check\n"})
    watching.until("not valid TOML")
    folder({"levelsmith.toml": '[check]\nignore = ["unplayable"]\n'})
    assert "warning[unplayable]" not in watching.until("Risky")


def test_it_keeps_the_last_good_export(folder, watch):
    here = folder({"a.blockcode": named("First")})
    watching = watch("a.blockcode", "-o", "a.svg")
    watching.until("Wrote a.svg")
    folder({"a.blockcode": named("Second", "Fill 1 Rokc")})
    watching.until("Rokc")
    assert "First" in (here / "a.svg").read_text()
    folder({"a.blockcode": named("Third")})
    watching.until("Wrote a.svg")
    assert "Third" in (here / "a.svg").read_text()


def test_it_ignores_its_own_writing(folder, monkeypatch):
    def wakeups(*_):
        yield
        folder({"a.blockcode": named("Second")})
        yield
        yield
        raise KeyboardInterrupt

    folder({"a.blockcode": named("First")})
    monkeypatch.setattr("levelsmith.cli.watch.blocking_wakeups", wakeups)
    result = run("generate", "a.blockcode", "--watch", "-o", "a.svg")
    assert (result.code, result.err.count("Wrote a.svg")) == (130, 2)


def test_it_follows_a_neighbour(folder, watch):
    header = "x=5\ny=3\nmapchange=cellar\nMAPSTART\n"
    folder({"a.pacman": header + "#####\n#r*0#\n#####\n"})
    watching = watch("a.pacman")
    watching.until("unknown-map")
    folder({"cellar.pacman": header.replace("cellar", "a") + "#####\n#r*0#\n#####\n"})
    assert "unknown-map" not in watching.until("")


def test_a_file_that_is_not_there_is_refused(folder):
    folder({})
    result = run("generate", "absent.blockcode", "--watch")
    assert (result.code, "there is none named absent.blockcode" in result.err) == (2, True)
