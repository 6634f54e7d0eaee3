"""`teamsheet analyse`."""

import click

from bot.cli import analyse_afl, analyse_soccer


@click.group(commands=[*analyse_afl.COMMANDS, *analyse_soccer.COMMANDS])
def analyse() -> None:
    """Rerun the published studies on your store."""
