"""`teamsheet init`."""

from importlib.resources import files

import click

from bot.cli.context import LOCAL_CONFIG, Context
from bot.errors import UserError
from bot.files import write_atomically


@click.command()
@click.option("--force", is_flag=True, help="Replace the config if there is one.")
@click.pass_obj
def init(context: Context, force: bool) -> None:
    """Write a commented config to ./config.toml, or to where --config says."""
    path = context.config_file or LOCAL_CONFIG
    if path.exists() and not force:
        raise UserError(f"{path} exists; give --force to replace it")
    write_atomically(path, files("bot").joinpath("config.toml").read_bytes())
    click.echo(f"Wrote {path}. Name your sites in it, then try them with `teamsheet check`.")
