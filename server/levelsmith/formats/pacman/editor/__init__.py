"""Answers an editor's questions about a map file."""

from functools import partial

from levelsmith.formats.pacman.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.kit.editor import Editor


def editor_of(subject: PacmanSubject) -> Editor:
    model = subject.model
    return Editor(
        hover=partial(hover.hover, subject),
        completions=partial(completion.completions, subject),
        name_at=partial(names.name_at, subject),
        symbols=partial(symbols.symbols, model),
        folds=partial(symbols.folds, model),
        links=partial(symbols.links, subject),
        tokens=partial(symbols.tokens, model),
        hints=partial(symbols.hints, model),
        rewrites=partial(formatter.shrink_to_fit, model),
        formatted=partial(formatter.formatted, model),
    )
