"""Every example in the rules' documentation does what the documentation says."""

import pytest

import levelsmith
from levelsmith.config.rule_names import all_checks
from levelsmith.formats import table
from levelsmith.tasks.manual import rule_pages

CHECKS = [
    pytest.param(formats[0], check, id=f"{formats[0]}-{name}")
    for name, page in rule_pages().items()
    for check, formats in page.checks.items()
]


def found_in(folder, format, check, text, encoding="utf-8", beside=None):
    name = check.file_name or "level" + table.named(format).suffixes[0]
    folder({**check.beside, **(beside or {}), name: (text + "\n").encode(encoding)})
    return {finding.rule for finding in levelsmith.load(name).check()}


@pytest.mark.slow
@pytest.mark.parametrize(("format", "check"), CHECKS)
def test_the_wrong_example_breaks_its_rule_alone(folder, format, check):
    assert found_in(folder, format, check, check.wrong, check.wrong_encoding) == {check.rule.name}


@pytest.mark.slow
@pytest.mark.parametrize(("format", "check"), CHECKS)
def test_the_right_example_breaks_none(folder, format, check):
    text, beside = (check.wrong, {check.mends: check.right}) if check.mends else (check.right, None)
    assert found_in(folder, format, check, text, beside=beside) == set()


def test_formats_that_share_a_name_share_the_rule():
    for _, check in all_checks():
        assert check.rule.summary == rule_pages()[check.rule.name].rule.summary
        assert check.explanation
