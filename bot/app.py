"""Puts the bot together from the config."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pkgutil import resolve_name

from bot.jobs import upkeep
from bot.jobs.alerts import Herald
from bot.jobs.deadlines import DeadlineWatcher
from bot.jobs.fixtures import Fixtures
from bot.jobs.forecasts import Forecaster
from bot.jobs.lineups import LineupWatcher
from bot.jobs.outbox import Courier
from bot.jobs.reports import ReportFetcher
from bot.jobs.settling import Scorer
from bot.notifier import Notifier
from bot.publishers.accounts import Account, accounts
from bot.publishers.site import Site
from bot.runtime import Job, Runtime, log
from bot.scheduler import Scheduler
from bot.sources import Sources
from bot.sports import SPORTS, sport_of
from bot.store import clubs
from scrapers.http import Web

URGENT, PROMPT, LEISURELY = 0.25, 1.0, 5.0
"""Beats, in seconds. A look that finds nothing due costs one small query."""


def open_web(runtime: Runtime) -> Web:
    return Web(runtime.clock.now, runtime.clock.sleep, runtime.config.contact, runtime.config.addresses)


def open_sources(runtime: Runtime, web: Web) -> dict[str, Sources]:
    sources: dict[str, Sources] = {}
    for name, settings in runtime.config.competitions.items():
        sport = sport_of(name)
        names = clubs.names(runtime.store, sport.name, runtime.config.aliases)
        sources[name] = resolve_name(sport.sources_at)(web, name, settings, names)
        for caveat in sources[name].caveats:
            log.warning(caveat)
    return sources


def report_fetchers(runtime: Runtime, competition: str, sources: Sources) -> list[ReportFetcher]:
    return [ReportFetcher(runtime, competition, source, place > 0) for place, source in enumerate(sources.reports)]


def build(runtime: Runtime, web: Web) -> Scheduler:
    """The whole bot, not yet started. A bad secret or model name is found here, before anything is fetched."""
    settings = runtime.config.alerts
    notifier = Notifier("" if runtime.dry_run else settings.urls.reveal())
    heartbeat = "" if runtime.dry_run else settings.heartbeat.reveal().strip()
    entered = accounts(runtime.config, web)
    jobs = [
        *_tipping_jobs(runtime, open_sources(runtime, web), entered),
        *_delivery_jobs(runtime, entered),
        Job("alerts", Herald(runtime, notifier).send_due, PROMPT),
        Job("pruning", partial(upkeep.prune, runtime), 12 * LEISURELY),
    ]
    last = [Job("heartbeat", partial(upkeep.send_heartbeat, runtime, heartbeat), LEISURELY)] if heartbeat else []
    return Scheduler(runtime, notifier, jobs, last)


def _tipping_jobs(runtime: Runtime, sources: dict[str, Sources], entered: list[Account]) -> Iterator[Job]:
    """In the order that data flows, which is the order of a single pass."""
    forecasters = _forecasters(runtime, entered)
    for name, its in sources.items():
        fixtures = Fixtures(runtime, name, its)
        yield Job(f"{name} fixtures", fixtures.keep_current, LEISURELY)
        yield Job(f"{name} history", fixtures.fetch_history, LEISURELY, background=True)
        for fetcher in report_fetchers(runtime, name, its):
            yield Job(f"{name} {fetcher.source.name} reports", fetcher.fetch_next, 2 * LEISURELY, background=True)
    for forecaster, name in {forecaster: name for name, forecaster in forecasters.items()}.items():
        yield Job(f"{name} forecasts", forecaster.keep_current, 2 * PROMPT)
    for name, its in sources.items():
        yield Job(f"{name} line-ups", LineupWatcher(runtime, name, its.lineups, forecasters[name]).poll, PROMPT)
        yield Job(f"{name} settling", Scorer(runtime, name, _sites(entered, name)).settle, LEISURELY)


def _delivery_jobs(runtime: Runtime, entered: list[Account]) -> Iterator[Job]:
    for account in entered:
        yield Job(f"{account.name} outbox", Courier(runtime, account).deliver, URGENT)
        yield Job(f"{account.name} deadlines", DeadlineWatcher(runtime, account).warn, 2 * LEISURELY)
    if (path := runtime.config.squiggle.feed_file) and not runtime.dry_run:
        yield Job("feed file", upkeep.FeedWriter(runtime, path).write, PROMPT)


def _forecasters(runtime: Runtime, entered: list[Account]) -> dict[str, Forecaster]:
    """Each competition's forecaster. Leagues that use the same model share one, and so share its players."""
    groups: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    for name, settings in runtime.config.competitions.items():
        groups[sport_of(name).name, settings.model][name] = [site.name for site in _sites(entered, name)]
    shared = {key: Forecaster(runtime, SPORTS[key[0]], key[1], sites) for key, sites in groups.items()}
    return {name: shared[key] for key, sites in groups.items() for name in sites}


def _sites(entered: list[Account], competition: str) -> list[Site]:
    return [site for account in entered if account.competition == competition for site in account.sites]
