"""Small inputs that once passed though broken, or failed though sound, with their right answers."""

import csv
import json

import pytest

from tests.support import ROOT, run, shared

_EXPECTED = ROOT.parent / "shared/corpus/faults/expected.tsv"


def cases():
    if not _EXPECTED.exists():
        return [pytest.param({}, id="absent")]
    with _EXPECTED.open(encoding="utf-8") as file:
        return [pytest.param(row, id=row["folder"]) for row in csv.DictReader(file, delimiter="\t")]


@pytest.mark.slow
@pytest.mark.parametrize("case", cases())
def test_the_corpus_of_faults(case, monkeypatch):
    monkeypatch.chdir(shared("corpus/faults") / case["folder"])
    result = run("check", "--strict", "--output-format", "json")
    found = {each["rule"] for each in json.loads(result.out) if each["severity"] != "info"}
    assert result.code == int(case["exit"]), result.out
    assert found >= set(case["rules"].split()) - {"*"}
    assert bool(found) is bool(case["rules"])
