"""The short version of `benchmarks/season.py`."""

from dataclasses import replace

import pytest

from bot import constants
from bot.config import Config
from bot.sandbox import miniature
from bot.sandbox.faults import Fault
from bot.sandbox.fire import Fire
from bot.sandbox.fire.audit import audit
from bot.sandbox.fire.troubles import deal
from bot.sandbox.replay import load_season, replay
from bot.store import Store

WEEKS, KILLS = 3, 3


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    miniature.fill(store := Store(tmp_path_factory.mktemp("fire") / "store.db"), WEEKS)
    seasons = [
        load_season(store, constants.configured(store, Config(), name), name, year, late_changes=0.6, disruptions=0.5)
        for name, year in miniature.SEASONS.items()
    ]
    with replay(store, Config(), seasons) as troubled, replay(store, Config(), seasons) as untroubled:
        fire, clean = Fire(troubled, deal(seasons, troubled.trial.clock.now(), seed=0)), Fire(untroubled)
        fire.play(KILLS)
        clean.play()
        yield fire, clean


def test_both_sports_keep_every_promise_under_fire_and_the_audit_would_notice_a_breach(runs):
    fire, clean = runs
    sandbox, store = fire.replay.trial.sandbox, fire.replay.trial.runtime.store
    assert {strike.fault for strike in sandbox.faults.strikes} == set(Fault)
    assert len(fire.kills) == KILLS
    broken = {promise: breaches for promise, breaches in audit(fire, clean).items() if breaches}
    assert not broken, str(broken)

    tips = sandbox.monash.accepted
    tips[:] = [tip for tip in tips if tip.fixture != tips[-1].fixture]
    tips.append(replace(tips[0], values=(999,), time=max(fire.newest_forecast)))
    sandbox.monash.wrong_passwords += 20
    sandbox.inbox.alerts.clear()
    store.run("DELETE FROM scores")
    store.run("DELETE FROM alerts WHERE title LIKE '% has recovered'")
    store.run("UPDATE player_ratings SET value = value + 0.001")
    unnoticed = [promise for promise, breaches in audit(fire, clean).items() if not breaches]
    assert set(unnoticed) <= {"The clean run's forecasts, away from trouble"}
