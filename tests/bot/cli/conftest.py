"""Fixtures for the command line."""

from tests.bot.cli.simulated import teamsheet
from tests.bot.cli.sites import sites

__all__ = ["sites", "teamsheet"]
