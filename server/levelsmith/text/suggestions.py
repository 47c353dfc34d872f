"""Finds the word that was probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from levelsmith.limits import MAX_FINDINGS_PER_RULE

_LONGEST_TYPO = 60


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Returns the choice most like the word, in any letter case, if one is alike enough."""
    if len(word) > _LONGEST_TYPO:
        return None
    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.6)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(suggestion: str | None) -> str:
    return f"; did you mean {suggestion}?" if suggestion else ""


class Speller:
    """A cached `nearest` for one file, which stops once there are more typos than would be shown."""

    def __init__(self) -> None:
        self._guesses: dict[tuple[str, tuple[str, ...]], str | None] = {}

    def nearest(self, word: str, choices: tuple[str, ...]) -> str | None:
        if (word, choices) not in self._guesses and len(self._guesses) < 3 * MAX_FINDINGS_PER_RULE:
            self._guesses[word, choices] = nearest(word, choices)
        return self._guesses.get((word, choices))
