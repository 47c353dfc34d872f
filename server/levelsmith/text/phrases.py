"""Spells numbers and lists as a message says them."""

from collections.abc import Sequence


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def number(value: float) -> str:
    """Spells a measured value with the digits that are worth reading."""
    return f"{value:,.2f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:.2g}"


def between(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def listing(words: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """Returns "a, b and c". Past `most` words, the rest are counted."""
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


def one_line(text: str, longest: int) -> str:
    """Returns the start of a text, with one space for each run of blanks and line ends."""
    return shortened(" ".join(text[: 4 * longest].split()), longest)


def percentage(share: float) -> str:
    """Spells a share with the digits that it needs: never 0% or 100% by rounding."""
    if 0 < share < 1e-8:
        return "under 0.000001%"
    if 1 - 1e-8 < share < 1:
        return "over 99.999999%"
    for decimals in range(2, 9):
        text = f"{share * 100:.{decimals}f}".rstrip("0").rstrip(".")
        if text not in ("0", "100"):
            break
    return f"{text}%"


def some(number: int, thing: str, one: str = "") -> str:
    """Returns "a key" or "2 keys". A name that is plural already, such as "boots", stays as it is."""
    if thing.endswith("s"):
        return thing if number == 1 and not one else f"{number:,} {thing}"
    article = one or ("an" if thing[0] in "aeiou" else "a")
    return f"{article} {thing}" if number == 1 else count(number, thing)
