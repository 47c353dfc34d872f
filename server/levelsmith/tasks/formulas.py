"""Arithmetic on a level's metrics, such as `par / route_length`. It is parsed, and never run as code."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import isfinite

from levelsmith.errors import UsageError
from levelsmith.limits import MAX_DIGITS
from levelsmith.text.characters import quote

_NEGATE = "~"
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "+": (1, operator.add),
    "-": (1, operator.sub),
    "*": (2, operator.mul),
    "/": (2, operator.truediv),
    _NEGATE: (3, operator.sub),
}
"""How tightly each binds, and what it does. To negate is to subtract from 0."""
_TOKEN = re.compile(r"(?i:count)\.\S+|[-+*/()~]|[^-+*/()~\s]+")
"""A tile's name may hold any sign, so that of a count runs to the next space."""
_NUMBER = re.compile(r"([0-9]+)(\.[0-9]+)?|\.[0-9]+")


@dataclass(frozen=True)
class Formula:
    text: str
    steps: tuple[str | float, ...]
    """Numbers, metrics and operators, with each operator after its two operands."""

    @staticmethod
    def parse(text: str) -> "Formula":
        text = text.strip()
        steps: list[str | float] = []
        waiting: list[str] = []
        wants_operand = True
        for token in _tokens(text):
            if wants_operand and token == "(":
                waiting.append(token)
            elif wants_operand and token in ("+", "-"):
                if token == "-":
                    steps.append(0)
                    waiting.append(_NEGATE)
            elif wants_operand and token not in (*_OPERATORS, ")"):
                steps.append(_operand(token))
                wants_operand = False
            elif not wants_operand and token in ("+", "-", "*", "/"):
                while waiting and waiting[-1] != "(" and _OPERATORS[waiting[-1]][0] >= _OPERATORS[token][0]:
                    steps.append(waiting.pop())
                waiting.append(token)
                wants_operand = True
            elif not wants_operand and token == ")" and "(" in waiting:
                while (last := waiting.pop()) != "(":
                    steps.append(last)
            else:
                expected = "a metric or a number" if wants_operand else "one of + - * /"
                raise UsageError(f"in {quote(text)}, expected {expected}, but found {quote(token)}")
        if wants_operand or "(" in waiting:
            lacking = "a metric or a number" if wants_operand else "a closing bracket"
            raise UsageError(f"{quote(text)} lacks {lacking} at its end")
        return Formula(text, (*steps, *reversed(waiting)))

    @property
    def metrics(self) -> list[str]:
        return [step for step in self.steps if isinstance(step, str) and step not in _OPERATORS]

    def value(self, metrics: Mapping[str, float]) -> float | None:
        """Returns None if a metric is lacking, or after a division by zero."""
        stack: list[float] = []
        try:
            for step in self.steps:
                if not isinstance(step, str):
                    stack.append(step)
                elif step in _OPERATORS:
                    stack[-2:] = [_OPERATORS[step][1](*stack[-2:])]
                else:
                    stack.append(float(metrics[step]))
        except (KeyError, ZeroDivisionError):
            return None
        return round(stack[0], 12) if isfinite(stack[0]) else None

    def __str__(self) -> str:
        return self.text


def _tokens(text: str) -> Iterator[str]:
    """The brackets at the end of a count's name are not part of it, if they close one that is open."""
    depth = 0
    for token in _TOKEN.findall(text):
        unmatched = min(token.count(")") - token.count("("), len(token) - len(token.rstrip(")")), depth)
        closing = max(unmatched, 0) if len(token) > 1 else 0
        yield token[: len(token) - closing]
        yield from ")" * closing
        depth += (token == "(") - (token == ")") - closing


def _operand(token: str) -> str | float:
    if not (number := _NUMBER.fullmatch(token)):
        return token
    if len(number[1] or "") > MAX_DIGITS:
        raise UsageError(f"a number may have at most {MAX_DIGITS} digits")
    return float(token)
