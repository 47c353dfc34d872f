"""What users stored with release 668fb08, and wrote against it, still works."""

import json
from pathlib import Path

import pytest

from tests.goldens import record

RELEASE = json.loads((Path(__file__).parent / "version1.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("goldens")
    record.write_files(folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASE["levels"])
def test_the_same_file_and_seed_give_the_same_level(files, name):
    expected = RELEASE["levels"][name]
    assert record.describe(files / name, expected["keys"]) == expected


@pytest.mark.slow
def test_no_public_name_is_gone():
    assert sorted(set(RELEASE["names"]) - set(record.public_names())) == []
