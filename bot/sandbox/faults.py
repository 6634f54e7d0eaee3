"""The ways in which a site goes wrong, switched on by address, time and chance."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import repeat
from random import Random

from waitress.channel import ClientDisconnected
from werkzeug import Response

RETRY_AFTER_SECONDS = 120
DRIP_SECONDS = 0.05
ENDLESS_CHUNK = b" " * 65_536
EVER, NEVER = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class Fault(StrEnum):
    DOWN = "down"
    """The connection closes without a reply."""
    HANG = "hang"
    UNAUTHORISED = "401"
    FORBIDDEN = "403"
    RATE_LIMITED = "429"
    SERVER_ERROR = "500"
    UNAVAILABLE = "503"
    # With those above, the site never sees the request. With those below it acts, and then the reply goes wrong.
    DRIP = "drip"
    ENDLESS = "endless"
    TRUNCATED = "truncated"
    """The connection closes halfway through the body."""
    CUT_SHORT = "cut short"
    """Half of the body arrives as if it were the whole."""
    EMPTY = "empty"
    LAYOUT = "layout"
    DROP_TIPS = "drop tips"
    """A tipping site answers 200 and stores nothing."""


@dataclass(frozen=True, slots=True, eq=False)
class Outage:
    address: str
    fault: Fault
    start: datetime = EVER
    end: datetime = NEVER
    chance: float = 1.0
    """Of striking each request."""
    seconds: float = 60.0
    """The real time for which a reply hangs or drips, if the client waits that long. Then the connection closes."""

    def covers(self, address: str, time: datetime) -> bool:
        return address == self.address and self.start <= time < self.end


@dataclass(frozen=True, slots=True)
class Strike:
    address: str
    fault: Fault
    time: datetime


class Faults:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dice: dict[str, Random] = {}
        self.outages: list[Outage] = []
        """Add to this and remove from it at any time. The first that strikes a request decides its fate."""
        self.strikes: list[Strike] = []
        """Every request that met a fault."""

    def reachable(self, address: str, time: datetime) -> bool:
        """Whether a request could have succeeded then, under the outages now listed."""
        return not any(outage.chance >= 1 and outage.covers(address, time) for outage in self.outages)

    def draw(self, address: str, time: datetime) -> Outage | None:
        """What strikes one request. Each address has its own dice, so the order of other requests has no effect."""
        if address not in self._dice:
            self._dice[address] = Random(f"{address} {self._seed}")
        for outage in tuple(self.outages):
            if outage.covers(address, time) and self._dice[address].random() < outage.chance:
                self.strikes.append(Strike(address, outage.fault, time))
                return outage
        return None


Wait = Callable[[float], bool]
"""Waits some real seconds, and says whether anyone is still listening."""


def spoil(outage: Outage, serve: Callable[[], Response], wait: Wait) -> Response:
    """The reply under a fault. Waitress drops the connection on `ClientDisconnected`."""
    if outage.fault in (Fault.DOWN, Fault.HANG):
        return Response(_drip(b"", outage.seconds if outage.fault is Fault.HANG else 0, wait))
    if outage.fault.isdigit():
        headers = {"Retry-After": str(RETRY_AFTER_SECONDS)} if outage.fault is Fault.RATE_LIMITED else {}
        return Response(f"<h1>Error {outage.fault}</h1>", int(outage.fault), headers)
    reply = serve()
    if outage.fault is Fault.DROP_TIPS or reply.status_code != 200:
        return reply
    del reply.headers["ETag"]  # it would vouch for a body that was never sent
    del reply.headers["Content-Length"]
    return Response(_spoilt_body(outage, reply, wait), headers=reply.headers)


def _spoilt_body(outage: Outage, reply: Response, wait: Wait) -> bytes | Iterator[bytes]:
    body = reply.get_data()
    half = body[: len(body) // 2]
    bodies: dict[Fault, Callable[[], bytes | Iterator[bytes]]] = {
        Fault.DRIP: lambda: _drip(half, outage.seconds, wait),
        Fault.ENDLESS: lambda: repeat(ENDLESS_CHUNK),
        Fault.TRUNCATED: lambda: _break_off(half),
        Fault.CUT_SHORT: lambda: half,
        Fault.EMPTY: bytes,
        Fault.LAYOUT: lambda: _redesigned(body, reply.mimetype),
    }
    return bodies[outage.fault]()


def _drip(body: bytes, seconds: float, wait: Wait) -> Iterator[bytes]:
    for index in range(round(seconds / DRIP_SECONDS)):
        yield body[index : index + 1]
        if not wait(DRIP_SECONDS):
            break
    raise ClientDisconnected


def _break_off(body: bytes) -> Iterator[bytes]:
    yield body
    raise ClientDisconnected


def _redesigned(body: bytes, mimetype: str | None) -> bytes:
    """The same content under other keys, tags or column names."""
    if mimetype == "text/html":
        return re.sub(rb"(?i)<(/?)(table|tr|td|th|form|input|h1)\b", rb"<\1div", body)
    if body.lstrip().startswith((b"{", b"[")):
        return re.sub(rb'"(\w+)":', rb'"\1V2":', body)
    heading, newline, rows = body.partition(b"\n")
    return re.sub(rb"(\w+)", rb"\1V2", heading) + newline + rows
