"""What `check` says of a program, against following every roll of the dice."""

from collections import Counter

import pytest
from hypothesis import given, settings

import levelsmith
from tests.pathery.programs import CHECKPOINTS, enumerate_all, programs

SHORTAGES = ("not-enough-blocks", "unknown-from-block")
EVERY_VERB = ("ReplacePoint", "ReplacePoint", "Fill", "SurroundPoint", "SurroundBlock")


def has_gap(cells):
    present = {CHECKPOINTS.index(cell) for cell in cells if cell in CHECKPOINTS}
    return present != set(range(len(present)))


FLAWS = {
    "missing-start": lambda cells: "s1" not in cells,
    "missing-finish": lambda cells: "f1" not in cells,
    "checkpoint-gap": has_gap,
    "unpaired-teleport": lambda cells: ("t1" in cells) != ("u1" in cells),
}


def share(findings):
    """A finding that does not depend on the dice has no chance."""
    return sum(1 if finding.chance is None else finding.chance for finding in findings)


def shortages(program, outcomes):
    commands = [command for options in program.statements for command in options]
    for (line, found), command in zip(outcomes.found.items(), commands, strict=True):
        yield line, found, {count: chance for count, chance in found.items() if count < len(command.targets)}


@settings(max_examples=400)
@given(programs())
def test_chances_are_exact(program):
    outcomes, findings = enumerate_all(program), levelsmith.parse(program.text, "blockcode").check()
    for line, found, short in shortages(program, outcomes):
        here = [each for each in findings if each.rule in SHORTAGES and each.start.line == line]
        assert len(here) == bool(short)
        if here:
            assert here[0].rule == SHORTAGES[set(found) == {0}]
            assert (here[0].severity == "error") == (len(short) == len(found))
        if here and here[0].rule == "not-enough-blocks":
            assert share(here) == pytest.approx(float(sum(short.values())))
    for rule, is_flawed in FLAWS.items():
        chance = sum(chance for cells, chance in outcomes.maps.items() if is_flawed(cells))
        here = [each for each in findings if each.rule == rule]
        assert share(here) == pytest.approx(float(chance)), rule
        if here and rule != "unpaired-teleport":
            assert (here[0].severity == "error") == (chance == 1)


@settings(max_examples=250)
@given(programs(EVERY_VERB))
def test_after_a_surround_nothing_is_claimed_that_is_not_so(program):
    outcomes, file = enumerate_all(program), levelsmith.parse(program.text, "blockcode")
    findings = file.check()
    for line, found, short in shortages(program, outcomes):
        chance = float(sum(short.values()))
        here = [each for each in findings if each.rule in SHORTAGES and each.start.line == line]
        assert here or chance < 0.05
        for finding in here:
            assert short
            assert finding.severity != "error" or len(short) == len(found)
            if finding.rule == "unknown-from-block":
                assert set(found) == {0}
            else:
                assert share(here) == pytest.approx(chance, abs=0.15 if "about" in finding.message else 1e-9)
    for finding in findings:
        if finding.seed is not None:
            assert finding.rule in {problem.rule for problem in file.generate(finding.seed).problems}


@settings(max_examples=60)
@given(programs(EVERY_VERB))
def test_the_generator_makes_each_map_as_often_as_it_should(program):
    file, seeds = levelsmith.parse(program.text, "blockcode"), 300
    made = Counter(tuple(cell for row in file.generate(seed).cells for cell in row) for seed in range(seeds))
    expected = enumerate_all(program).maps
    assert set(made) <= set(expected)
    for cells, chance in expected.items():
        assert made[cells] / seeds == pytest.approx(float(chance), abs=0.12)
