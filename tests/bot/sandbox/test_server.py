import threading
from datetime import datetime, timedelta

import apprise
import httpx
import pytest

from bot.sandbox.faults import Fault, Faults, Outage
from bot.sandbox.server import Sandbox

HOUR = timedelta(hours=1)


@pytest.fixture
def broken(sandbox):
    def url(fault, **options):
        sandbox.faults.outages.append(Outage("afl-fixtures", fault, **options))
        return sandbox.addresses["afl-fixtures"] + "/afl/v2/competitions"

    return url


def test_it_listens_on_loopback_tells_the_time_and_counts_requests(sandbox, clock, http):
    assert all(origin.startswith("http://127.0.0.1:") for origin in sandbox.addresses.values())
    for _ in range(2):
        clock.time += HOUR
        assert datetime.fromisoformat(http.get(sandbox.clock_url).text) == clock.time
    assert sandbox.requests == {("clock", clock.time.date()): 2}


def test_the_inbox_takes_apprise_alerts_and_heartbeats(sandbox, clock, http):
    assert apprise.Apprise(sandbox.alert_url).notify(title="Late change", body="Out: Teal Emu")
    http.get(sandbox.heartbeat_url)
    assert [(a.title, a.body, a.time) for a in sandbox.inbox.alerts] == [("Late change", "Out: Teal Emu", clock.time)]
    assert sandbox.inbox.heartbeats == [clock.time]


@pytest.mark.parametrize("status", [401, 403, 429, 500, 503])
def test_status_faults(broken, http, status):
    reply = http.get(broken(Fault(str(status))))
    assert (reply.status_code, "Retry-After" in reply.headers) == (status, status == 429)


@pytest.mark.parametrize("fault", [Fault.DOWN, Fault.TRUNCATED, Fault.DRIP, Fault.HANG])
def test_faults_that_end_with_a_dropped_connection(broken, http, fault):
    with pytest.raises(httpx.RemoteProtocolError):
        http.get(broken(fault, seconds=0.1))


def test_faults_that_answer_200(broken, http, clock):
    url = broken(Fault.EMPTY, start=clock.time + HOUR, end=clock.time + 2 * HOUR)
    broken(Fault.CUT_SHORT, start=clock.time + 2 * HOUR, end=clock.time + 3 * HOUR)
    broken(Fault.LAYOUT, start=clock.time + 3 * HOUR, end=clock.time + 4 * HOUR)
    replies = []
    for _ in range(5):
        replies.append(http.get(url).raise_for_status())
        clock.time += HOUR
    sound, empty, half, redesigned, recovered = replies
    assert (empty.text, half.text, recovered.text) == ("", sound.text[: len(sound.text) // 2], sound.text)
    assert set(redesigned.json()) == {"metaV2", "competitionsV2"}


def test_an_endless_body_outlasts_the_reader(broken, http):
    with http.stream("GET", broken(Fault.ENDLESS)) as reply:
        assert any(reply.num_bytes_downloaded > 5_000_000 for _ in reply.iter_raw())


def test_a_hanging_site_blocks_no_other(sandbox, broken, http):
    with http.stream("GET", broken(Fault.DRIP)):
        sandbox.faults.outages.clear()
        with pytest.raises(httpx.ReadTimeout):
            http.get(broken(Fault.HANG), timeout=0.1)
        assert http.get(sandbox.clock_url).status_code == 200


def test_stopping_mid_reply_leaves_no_thread_and_no_port(world, clock, http):
    before = set(threading.enumerate())
    with Sandbox([world], clock) as sandbox:
        sandbox.faults.outages.append(Outage("clock", Fault.ENDLESS))
        unread = http.send(http.build_request("GET", sandbox.clock_url), stream=True)
    unread.close()
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()
    with pytest.raises(httpx.ConnectError):
        http.get(sandbox.clock_url)


def test_chance_is_seeded_and_only_a_certain_fault_makes_a_site_unreachable(clock):
    def struck(seed):
        faults = Faults(seed)
        faults.outages += [Outage("a", Fault.DOWN, chance=0.3), Outage("b", Fault.DOWN, end=clock.time)]
        assert [faults.reachable(address, clock.time - HOUR) for address in "ab"] == [True, False]
        assert faults.reachable("b", clock.time)
        return [faults.draw("a", clock.time) is not None for _ in range(200)]

    assert struck(1) == struck(1) != struck(2)
    assert 40 < sum(struck(1)) < 80
