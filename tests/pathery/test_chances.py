"""What `check` says of a program, against following every roll of the dice."""

from collections import Counter

import pytest
from hypothesis import given, settings

import levelsmith
from tests.pathery.programs import CHECKPOINTS, enumerate_all, programs

SHORTAGES = ("not-enough-blocks", "unknown-from-block")
EVERY_VERB = ("ReplacePoint", "ReplacePoint", "Fill", "SurroundPoint", "SurroundBlock")
SHAPES = ("Scatter", "Smooth", "Border", "KeepLargest")
TIMES = ((1, 1), (1, 1), (2, 2), (0, 2), (1, 3))


def is_countable(program):
    """A repeated Scatter of waypoints places a new letter each time, and its odds are only estimated."""
    commands = (command for options in program.statements for command in options)
    return not any(
        each.verb == "Scatter" and "Waypoint" in each.targets[0] and each.times != (1, 1) for each in commands
    )


def is_estimated(finding):
    return "about" in finding.message or "seeds" in finding.message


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
    """Yields each command's line, what it finds, the chance that it is short, and whether it always is."""
    commands = [command for options in program.statements for command in options]
    for (line, found), command in zip(outcomes.found.items(), commands, strict=True):
        cases = [
            (count < command.need(runs), chance) for count, chance in found.items() for runs in command.runs
        ]
        chance = sum(chance for is_short, chance in cases if is_short) / len(command.runs)
        yield line, found, float(chance), all(is_short for is_short, _ in cases)


@settings(max_examples=300)
@given(programs() | programs(("ReplacePoint", "ReplacePoint", "Fill", "Scatter"), TIMES).filter(is_countable))
def test_chances_are_exact(program):
    outcomes, findings = enumerate_all(program), levelsmith.parse(program.text, "blockcode").check()
    for line, found, short, always in shortages(program, outcomes):
        here = [each for each in findings if each.rule in SHORTAGES and each.start.line == line]
        assert len(here) == bool(short)
        if here:
            assert here[0].rule == SHORTAGES[set(found) == {0}]
            assert (here[0].severity == "error") == (always or set(found) == {0})
        if here and here[0].rule == "not-enough-blocks":
            assert share(here) == pytest.approx(short)
    for rule, is_flawed in FLAWS.items():
        chance = sum(chance for cells, chance in outcomes.maps.items() if is_flawed(cells))
        here = [each for each in findings if each.rule == rule]
        assert share(here) == pytest.approx(float(chance)), rule
        if here and rule != "unpaired-teleport":
            assert (here[0].severity == "error") == (chance == 1)


@settings(max_examples=250)
@given(programs(EVERY_VERB) | programs((*EVERY_VERB, *SHAPES), TIMES))
def test_after_a_surround_nothing_is_claimed_that_is_not_so(program):
    outcomes, file = enumerate_all(program), levelsmith.parse(program.text, "blockcode")
    findings = file.check()
    for line, found, short, always in shortages(program, outcomes):
        here = [each for each in findings if each.rule in SHORTAGES and each.start.line == line]
        assert here or short < 0.05
        for finding in here:
            assert short
            assert finding.severity != "error" or always or set(found) == {0}
            if finding.rule == "unknown-from-block":
                assert set(found) == {0}
            else:
                assert share(here) == pytest.approx(short, abs=0.15 if is_estimated(finding) else 1e-9)
    for rule, is_flawed in FLAWS.items():
        chance = float(sum(chance for cells, chance in outcomes.maps.items() if is_flawed(cells)))
        here = [each for each in findings if each.rule == rule]
        assert share(here) == pytest.approx(
            chance, abs=1e-9 if here and not any(map(is_estimated, here)) else 0.15
        )
    for finding in findings:
        if finding.seed is not None:
            assert finding.rule in {problem.rule for problem in file.generate(finding.seed).problems}


@settings(max_examples=60)
@given(programs(EVERY_VERB) | programs((*EVERY_VERB, *SHAPES), TIMES))
def test_the_generator_makes_each_map_as_often_as_it_should(program):
    file, seeds = levelsmith.parse(program.text, "blockcode"), 300
    made = Counter(tuple(cell for row in file.generate(seed).cells for cell in row) for seed in range(seeds))
    expected = enumerate_all(program).maps
    assert set(made) <= set(expected)
    for cells, chance in expected.items():
        assert made[cells] / seeds == pytest.approx(float(chance), abs=0.12)
