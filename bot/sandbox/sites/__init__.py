"""One stand-in for each outside address, in the site's own wire format."""

from bot.sandbox.sites.afl_api import AflCfsSite, AflFixturesSite
from bot.sandbox.sites.base import StandIn
from bot.sandbox.sites.espn import EspnSite
from bot.sandbox.sites.football_data import FootballDataSite
from bot.sandbox.sites.footywire import FootywireSite
from bot.sandbox.sites.inbox import Inbox, TimeSignal
from bot.sandbox.sites.kicktipp import KicktippSite
from bot.sandbox.sites.monash import MonashSite
from bot.sandbox.sites.squiggle import SquiggleSite
from bot.sandbox.sites.understat import UnderstatSite

STAND_INS: list[type[StandIn]] = [
    AflFixturesSite,
    AflCfsSite,
    FootywireSite,
    SquiggleSite,
    MonashSite,
    EspnSite,
    UnderstatSite,
    FootballDataSite,
    KicktippSite,
    Inbox,
    TimeSignal,
]
