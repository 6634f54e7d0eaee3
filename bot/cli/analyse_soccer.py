"""The soccer studies."""

import click

COMMANDS: list[click.Command] = []
