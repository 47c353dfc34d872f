"""The `levelsmith` program: its commands, and how each kind of failure ends."""

import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import click

from levelsmith.cli import console
from levelsmith.cli.check import check
from levelsmith.cli.convert import convert
from levelsmith.cli.fmt import fmt
from levelsmith.cli.generate import generate
from levelsmith.cli.init import init
from levelsmith.cli.route import route
from levelsmith.cli.rule import rule
from levelsmith.cli.server import server
from levelsmith.cli.snippet import snippet
from levelsmith.errors import ConversionError, LevelsmithError, describe_crash
from levelsmith.project.generating import BlockedError
from levelsmith.text.wording import count
from levelsmith.version import VERSION

_INTERRUPTED = 130


class _Program(click.Group):
    """A command returns its exit code. Failures are caught here, before Click can give them its own."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            code = super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            # The reader has all that it wanted. Python flushes at exit, and would report the pipe again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            code = 0
        except KeyboardInterrupt:
            code = _INTERRUPTED
        except BlockedError as error:
            console.show(
                (line for each in error.violations for line in snippet(error.file, each)), sys.stderr
            )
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
    commands=[check, generate, route, convert, fmt, rule, init, server],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(VERSION, "-V", "--version", message="levelsmith %(version)s")
def program() -> None:
    """Check and generate game levels that are kept as text or in a spreadsheet."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    program.main(arguments, prog_name="levelsmith")
