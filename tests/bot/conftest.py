"""Fixtures for the live loop."""

from tests.bot.loop import start

__all__ = ["start"]
