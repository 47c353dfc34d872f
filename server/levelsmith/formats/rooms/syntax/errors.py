"""The errors that keep a template file from being parsed."""

from collections.abc import Iterable, Iterator

from levelsmith.formats.rooms.syntax.parser import Comment, Damage, Piece
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.limits import MAX_CELLS
from levelsmith.lint.finding import Finding, Fix, Violation
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.text.source import Source


def parse_errors(
    source: Source, pieces: Iterable[Piece], options: StitchingOptions, key: str
) -> Iterator[Violation]:
    if options.is_too_large:
        message = "a level of {:,}x{:,} cells is past the limit of {:,}".format(
            *options.rooms.size, MAX_CELLS
        )
        help = f"lower grid or size under [{key}] in levelsmith.toml"
        yield Violation(TOO_LARGE, Finding(source.span(0, 0), message, help=help))
    for piece in pieces:
        if isinstance(piece, Comment) and piece.damage:
            yield Violation(SYNTAX_ERROR, _damaged(source, piece))


def _damaged(source: Source, comment: Comment) -> Finding:
    span = comment.span
    if comment.damage is Damage.UNCLOSED:
        fix = Fix.of("Close the comment", span.after, f"{source.newline}*/")
        help = f"put `*/` after line {source.position(span.end).line}"
        return Finding(
            source.span(span.start, span.start + 2), "this comment is never closed", help=help, fix=fix
        )
    fix = Fix.of("Open the comment", span.before, f"/*{source.newline}")
    closing = source.span(span.end - 2, span.end)
    return Finding(closing, "this comment is never opened", help="put `/*` above it", fix=fix)
