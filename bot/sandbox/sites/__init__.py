"""One stand-in for each outside address, in the site's own wire format."""

from bot.sandbox.sites.afl_api import AflCfsSite, AflFixturesSite
from bot.sandbox.sites.base import StandIn
from bot.sandbox.sites.footywire import FootywireSite
from bot.sandbox.sites.inbox import Inbox, TimeSignal
from bot.sandbox.sites.monash import MonashSite
from bot.sandbox.sites.squiggle import SquiggleSite

STAND_INS: list[type[StandIn]] = [
    AflFixturesSite,
    AflCfsSite,
    FootywireSite,
    SquiggleSite,
    MonashSite,
    Inbox,
    TimeSignal,
]
