"""What the files of one folder share."""

import pickle
import time

import pytest

from levelsmith.project import neighbours
from levelsmith.project.neighbours import Folder
from levelsmith.project.workspace import Workspace
from levelsmith.text.source import Source

WORLD = {f"lvl0{number}.weaver.csv": f"s,lvl0{number % 3 + 1}" for number in (1, 2, 3)}


def texts(files, suffix):
    return [files.read(name).text for name in files.list() if name.endswith(suffix)]


def test_the_files_of_a_workspace_share_what_is_derived_and_a_new_workspace_starts_afresh(folder):
    top, workspace = folder(WORLD), Workspace()
    first, second, third = (workspace.open(top / name).folder.derive(texts, ".csv") for name in WORLD)
    assert first is second is third
    folder({"lvl03.weaver.csv": "s,lvl02"})
    assert Workspace().open(top / "lvl01.weaver.csv").folder.derive(texts, ".csv") == [*first[:2], "s,lvl02"]


def test_each_user_of_a_derived_value_goes_stale_with_it(folder):
    top, shared = folder({"a.x": "1", "b.y": "2"}), {}
    users = [Folder(top, {}, shared=shared) for _ in range(2)]
    assert [each.derive(texts, ".x") for each in users] == [["1"], ["1"]]

    def stale(buffers):
        verdicts = {}
        return [each.is_stale(buffers, verdicts) for each in users]

    folder({"b.y": "never read"})
    assert stale({}) == stale({top / "a.x": Source("a.x", "1")}) == [False, False]
    assert stale({top / "a.x": Source("a.x", "typed")}) == [True, True]
    assert stale({top / "c.x": Source("c.x", "")}) == [True, True]
    folder({"a.x": "saved"})
    assert stale({}) == [True, True]


def test_a_worker_derives_the_same_whatever_is_on_the_disk_by_then(folder):
    neighbours = Folder(folder({"a.x": "1"}), {})
    neighbours.derive(texts, ".x")
    sent = pickle.dumps(neighbours)
    folder({"a.x": "changed"})
    assert pickle.loads(sent).derive(texts, ".x") == ["1"]


@pytest.mark.parametrize("age", [0, 60])
def test_a_neighbour_is_read_again_only_if_it_may_have_changed(folder, monkeypatch, age):
    top, reads = folder({"a.x": "1"}), []
    monkeypatch.setattr(neighbours, "time_ns", lambda: time.time_ns() + age * 10**9)
    monkeypatch.setattr(neighbours, "read_bytes", lambda path: reads.append(path) or path.read_bytes())
    first, second = (Folder(top, {}).read("a.x") for _ in range(2))
    assert (first.text, second.text, len(reads)) == ("1", "1", 1 if age else 2)
    folder({"a.x": "22"})
    assert Folder(top, {}).read("a.x").text == "22"
