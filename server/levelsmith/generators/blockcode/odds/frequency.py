"""How often each command runs, which `OR` and `Percent` alone decide, whatever the map holds."""

from dataclasses import dataclass

from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.generators.blockcode.program import Command, Program


@dataclass(frozen=True, slots=True)
class Frequency:
    chance: float
    can_run: bool
    can_skip: bool
    """The command's condition can hold it back once it is picked."""
    doubted: bool
    """The command depends on a `Percent` in a broken statement."""


def branches(command: Command, fired: bool) -> list[tuple[float, bool, bool]]:
    """Lists what can happen to a picked command: the chance, whether it runs, and the latest `Percent`."""
    condition = command.condition
    if condition is None:
        return [(1.0, True, fired)]
    if condition.keyword is not Keyword.PERCENT:
        return [(1.0, fired == (condition.keyword is Keyword.LAST_PERCENT), fired)]
    ways = ((condition.percent, True), (100 - condition.percent, False))
    return [(percent / 100, runs, runs) for percent, runs in ways if percent]


def frequencies(program: Program) -> dict[int, Frequency]:
    result: dict[int, Frequency] = {}
    latest = {False: 1.0}
    doubted = False
    for statement in program.statements:
        if Keyword.PERCENT in statement.doubts:
            latest, doubted = {False: 0.5, True: 0.5}, True
        if not statement.options:
            continue
        following: dict[bool, float] = {}
        for command in statement.options:
            ways: dict[bool, float] = {}
            for before, share in latest.items():
                for chance, runs, after in branches(command, before):
                    weight = share * chance / len(statement.options)
                    ways[runs] = ways.get(runs, 0) + weight
                    following[after] = following.get(after, 0) + weight
            follows = doubted and command.looks_back
            result[command.span.start] = Frequency(ways.get(True, 0), True in ways, False in ways, follows)
        latest = following
        doubted = doubted and any(command.percent is None for command in statement.options)
    return result
