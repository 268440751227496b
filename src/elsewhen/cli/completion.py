"""Shell completion."""

import click
from click.shell_completion import get_completion_class

from elsewhen.cli.options import examples


@click.command(epilog=examples("completion bash >> ~/.bashrc"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes a shell complete commands and flags."""
    completer = get_completion_class(shell)
    assert completer, "Click knows these three"
    click.echo(completer(ctx.find_root().command, {}, "elsewhen", "_ELSEWHEN_COMPLETE").source())
