"""Defines the `levelsmith` program: its commands, and how each kind of failure ends."""

import atexit
import gc
import os
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any, NoReturn

import click

from levelsmith.cli import console, streams
from levelsmith.errors import ConversionError, LevelsmithError, describe_crash
from levelsmith.files import cache
from levelsmith.text import compiled_grammars
from levelsmith.text.characters import printable
from levelsmith.text.logs import inert
from levelsmith.text.phrases import count
from levelsmith.version import VERSION

_COMMANDS = [
    "new",
    "check",
    "generate",
    "route",
    "mend",
    "diff",
    "analyze",
    "learn",
    "preview",
    "convert",
    "fmt",
    "rule",
    "init",
    "server",
]
"""Each command is in the module of its name, which is imported only when it is wanted."""
_INTERRUPTED = 130


class _Program(click.Group):
    """A command returns its exit code. Failures are caught here, before Click can give them its own."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a name that is none, Click needs them all, to suggest the nearest.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            self.add_command(resolve_name(f"{__package__}.{name}:{name}"))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        from levelsmith.cli.snippet import show_on_stderr
        from levelsmith.tasks.levels import BlockedError

        try:
            code = super().invoke(ctx)
        except click.UsageError as error:  # It may quote a file's name.
            raise click.UsageError(inert(printable(error.format_message())), error.ctx) from error
        except (click.ClickException, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            code = _INTERRUPTED
        except BlockedError as error:
            show_on_stderr(error.file, error.violations)
            console.note(f"Mend {count(len(error.violations), 'error')} in {error.file.name} first.")
            code = 1
        except LevelsmithError as error:
            console.complain(str(error))
            code = 1 if isinstance(error, ConversionError) else 2
        except OSError as error:
            console.complain(str(error))
            code = 2
        except Exception as error:
            console.complain(describe_crash(error))
            code = 2
        ctx.exit(code)


@click.group(
    cls=_Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(VERSION, "-V", "--version", message="levelsmith %(version)s")
def program() -> None:
    """Check, generate and preview the levels of tile games."""


def calm_the_collector() -> None:
    """A run makes many objects and few cycles. Left alone, collecting makes a long file cost too much."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    if arguments is None:
        calm_the_collector()
        # NumPy would start a spinning thread on every core, for matrix products that nothing here takes.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        streams.prepare()
        compiled_grammars.file_for = cache.grammar_file
    program.main(arguments, prog_name="levelsmith")
