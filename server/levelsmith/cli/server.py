"""Defines `levelsmith server`."""

import gc

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Ignored: there is no other transport.")
@click.option(
    "--clientProcessId",
    metavar="PID",
    expose_value=False,
    help="Ignored: the server ends when the editor closes its input.",
)
def server() -> int:
    """Run the language server on standard input and output."""
    # lsprotocol takes longer to import than any other command takes to run, and `--help` imports this module.
    gc.disable()
    from levelsmith.lsp.server import serve

    gc.freeze()  # The collector need never look at its thousands of classes.
    gc.enable()
    return serve()
