"""`levelsmith server`."""

import gc

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Ignored: there is no other transport.")
def server() -> int:
    """Run the language server on standard input and output."""
    # lsprotocol takes longer to import than any other command takes to run.
    # It makes only lasting objects, so the collector need never look at them.
    gc.disable()
    from levelsmith.lsp.server import serve

    gc.freeze()
    gc.enable()
    # An edit of a long file makes many objects and no cycles, so collecting seldom pays.
    gc.set_threshold(20_000)
    return serve()
