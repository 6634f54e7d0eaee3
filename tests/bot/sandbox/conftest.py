from datetime import UTC, datetime

import httpx
import pytest

from bot.clock import ManualClock
from bot.sandbox.server import Sandbox
from bot.sandbox.simulate import afl_league
from bot.sandbox.world import World
from scrapers.http import Web


@pytest.fixture(scope="session")
def afl():
    return afl_league(1, range(2025, 2026))


@pytest.fixture
def world(afl):
    return World("afl", "afl", afl.matches, afl.players)


@pytest.fixture
def clock():
    return ManualClock(datetime(2025, 3, 1, tzinfo=UTC))


@pytest.fixture
def sandbox(world, clock):
    with Sandbox([world], clock) as running:
        yield running


@pytest.fixture
def web(sandbox, clock):
    web = Web(now=clock.now, sleep=clock.sleep, contact="owner@example.org", addresses=sandbox.addresses)
    yield web
    web.close()


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=5) as client:
        yield client
