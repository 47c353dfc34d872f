"""`levelsmith server`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Ignored: there is no other transport.")
def server() -> int:
    """Run the language server on standard input and output."""
    # lsprotocol takes longer to import than any other command takes to run.
    from levelsmith.lsp.server import serve

    return serve()
