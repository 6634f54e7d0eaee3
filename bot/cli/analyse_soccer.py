"""The soccer studies of `teamsheet analyse`. Each imports its arithmetic only when it runs, so --help stays quick."""

from bot.cli.analyse_soccer_apm import apm
from bot.cli.analyse_soccer_kpis import kpis, regressions
from bot.cli.analyse_soccer_models import models, rankings
from bot.cli.analyse_soccer_ratings import bootstrap, effects

COMMANDS = [apm, bootstrap, effects, kpis, regressions, models, rankings]
