"""The short version of `benchmarks/season.py`."""

from contextlib import ExitStack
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
def play(tmp_path_factory):
    """Plays the same seasons again. Kills are kept apart from the seeded faults, whose dice they would disturb."""
    miniature.fill(store := Store(tmp_path_factory.mktemp("fire") / "store.db"), WEEKS)
    seasons = [
        load_season(store, constants.configured(store, Config(), name), name, year, late_changes=0.6, disruptions=0.5)
        for name, year in miniature.SEASONS.items()
    ]

    def play(troubled=False, kills=0):
        playing = stack.enter_context(replay(store, Config(), seasons))
        fire = Fire(playing, deal(seasons, playing.trial.clock.now(), seed=0) if troubled else ())
        fire.play(kills)
        return fire

    with ExitStack() as stack:
        yield play


@pytest.fixture(scope="module")
def clean(play):
    return play()


def broken(fire, clean):
    return {promise: breaches for promise, breaches in audit(fire, clean).items() if breaches}


def test_every_promise_is_kept_when_the_real_process_is_killed(play, clean):
    fire = play(kills=KILLS)
    assert len(fire.kills) == KILLS
    assert broken(fire, clean) == {}


def test_both_sports_keep_every_promise_under_fire_and_the_audit_would_notice_a_breach(play, clean):
    fire = play(troubled=True)
    sandbox, store = fire.replay.trial.sandbox, fire.replay.trial.runtime.store
    assert {strike.fault for strike in sandbox.faults.strikes} == set(Fault)
    assert broken(fire, clean) == {}

    tips = sandbox.monash.accepted
    tips[:] = [tip for tip in tips if tip.fixture != tips[-1].fixture]
    tips.append(replace(tips[0], values=(999,), time=max(fire.newest_forecast)))
    sandbox.monash.wrong_passwords += 20
    sandbox.inbox.alerts.clear()
    store.run("DELETE FROM scores")
    fire.alerts = {key: alert for key, alert in fire.alerts.items() if not alert[0].endswith("has recovered")}
    store.run("UPDATE player_ratings SET value = value + 0.001")
    unnoticed = [promise for promise, breaches in audit(fire, clean).items() if not breaches]
    assert set(unnoticed) <= {"The clean run's forecasts, away from trouble"}
