"""The owner's end: Apprise's `json://` alerts and heartbeat pings. And the time, for a bot in another process."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from flask import Response, request

from bot.clock import Clock
from bot.sandbox.sites.base import Routes, StandIn
from bot.sandbox.world import World


@dataclass(frozen=True, slots=True)
class ReceivedAlert:
    title: str
    body: str
    kind: str
    """Apprise's `info`, `success`, `warning` or `failure`."""
    time: datetime


class Inbox(StandIn):
    address = "inbox"

    def __init__(self, worlds: Sequence[World], clock: Clock) -> None:
        super().__init__(worlds, clock)
        self.alerts: list[ReceivedAlert] = []
        self.heartbeats: list[datetime] = []

    def routes(self) -> Routes:
        return {"POST /alerts": self._alert, "GET /heartbeat": self._heartbeat, "POST /heartbeat": self._heartbeat}

    def _alert(self) -> str:
        alert = request.get_json()
        self.alerts.append(ReceivedAlert(alert["title"], alert["message"], alert["type"], self.clock.now()))
        return "OK"

    def _heartbeat(self) -> str:
        self.heartbeats.append(self.clock.now())
        return "OK"


class TimeSignal(StandIn):
    address = "clock"

    def routes(self) -> Routes:
        return {"GET /": lambda: Response(self.clock.now().isoformat(), mimetype="text/plain")}
