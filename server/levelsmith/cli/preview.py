"""`levelsmith preview` shows levels in a browser."""

from pathlib import Path
from threading import Thread

import click

from levelsmith.cli import console, options
from levelsmith.errors import UsageError


@click.command()
@click.argument("path", default=".")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@options.seed
@click.option("--level", metavar="NAME", help="Start on this level of a file that holds several.")
@options.reading
def preview(
    path: str,
    port: int,
    no_browser: bool,
    seed: int | None,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Look at, paint and play a level, or those of a folder, in a browser.

    Name a room's picture to trace its walk path.
    """
    import webbrowser

    from levelsmith.web.library import LevelLibrary
    from levelsmith.web.server import serve

    library = LevelLibrary(path, format, config)
    if level is not None:
        if not library.file:
            raise UsageError(f"--level needs a file, and {path} is a folder")
        level = library.open(library.file).name_of(level)

    def announce(address: str) -> None:
        console.emit(f"{address}\n")
        if library.unborn:
            console.note(
                f"Trace the floor in the page to start {library.file}. Nothing is saved before that."
            )
        console.note("The preview follows your saves. Press Ctrl-C to stop it.")
        if not no_browser:
            # With some browsers, opening one waits until it is closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    home = {"seed": seed, "level": level}
    serve(library, port, {key: value for key, value in home.items() if value is not None}, announce)
    return 0
