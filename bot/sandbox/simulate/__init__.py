"""Seeded, simulated leagues whose players' true values are known."""

from bot.sandbox.simulate.afl import afl_league
from bot.sandbox.simulate.league import League
from bot.sandbox.simulate.soccer import soccer_league

__all__ = ["League", "afl_league", "soccer_league"]
