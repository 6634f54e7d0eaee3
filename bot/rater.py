"""Keeps a model up to date with the store, going back no further than what has changed."""

import hashlib
import pickle
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

import ratings
from bot.constants import Choice
from bot.files import write_atomically
from bot.store import Store, history, matches, standings
from ratings.model import Model
from ratings.records import Match, TeamRating
from ratings.walk import days

UNSETTLED = timedelta(days=2)
"""Reports are fetched a second time within this long of a match."""

EARLIEST_YEAR = 1900
FORTNIGHT = 14
CHARTED = timedelta(days=3653)
"""How far back team ratings are kept for the pages."""


@dataclass(frozen=True)
class Checkpoint:
    """A model that has seen the days before `before`, as they stood when their fingerprint was `stamp`."""

    before: date
    stamp: tuple[int, int]
    pickled: bytes


class Rater:
    def __init__(self, store: Store, choice: Choice) -> None:
        self.store, self.choice = store, choice
        self._file = store.checkpoints / f"{choice.sport.name}-{choice.name}"
        self._recipe = hashlib.sha256(_code_digest() + repr(choice.spec.constants).encode()).digest()
        self._checkpoints = self._read_checkpoints()

    def stamp(self, before: date) -> tuple[int, int]:
        return matches.stamp(self.store, self.choice.sport.name, before)

    def needs_rebuild(self, before: date) -> bool:
        return not self._valid(before)

    def update(self, before: date) -> Model:
        """A new model that has seen the days before this one. The ratings on the pages are brought up to date too."""
        marks = _marks(before)
        with self.store.transaction(write=False):
            valid = self._valid(before)
            model, since = self._resume(valid)
            stamps = {mark: self.stamp(mark) for mark in marks if mark > since}
            trail: list[tuple[date, list[TeamRating]]] = []
            for start, end in pairwise(sorted({since, *_new_years(since, before), *stamps, before})):
                unseen = history.load(self.store, self.choice.sport, self.choice.spec.kpi_sources, start, end)
                trail.extend(_observe(model, deque(days(unseen)), charted_from=before - CHARTED))
                if end in stamps:
                    valid.append(Checkpoint(end, stamps[end], pickle.dumps(model)))
        standings.save(self.store, self.choice.sport.name, self.choice.name, since, trail, model.players(before))
        self._keep([checkpoint for checkpoint in valid if checkpoint.before in marks], changed=bool(stamps))
        return model

    def as_of(self, day: date) -> Model:
        """A model that has seen the days before this one. Nothing is written."""
        model, since = self._resume(self._valid(day))
        for _, batch in days(history.load(self.store, self.choice.sport, self.choice.spec.kpi_sources, since, day)):
            model.observe(batch)
        return model

    def _valid(self, before: date) -> list[Checkpoint]:
        return [kept for kept in self._checkpoints if kept.before <= before and kept.stamp == self.stamp(kept.before)]

    def _resume(self, valid: list[Checkpoint]) -> tuple[Model, date]:
        return (pickle.loads(valid[-1].pickled), valid[-1].before) if valid else (self.choice.build(), date.min)

    def _keep(self, checkpoints: list[Checkpoint], changed: bool) -> None:
        self._checkpoints = checkpoints
        if changed:
            body = pickle.dumps(checkpoints)
            write_atomically(self._file, self._seal(body) + body)

    def _read_checkpoints(self) -> list[Checkpoint]:
        content = self._file.read_bytes() if self._file.exists() else b""
        seal, body = content[: len(self._recipe)], content[len(self._recipe) :]
        checkpoints: list[Checkpoint] = pickle.loads(body) if seal == self._seal(body) else []
        return checkpoints

    def _seal(self, body: bytes) -> bytes:
        """Tells a whole file, made by this code with these constants, from any other."""
        return hashlib.sha256(self._recipe + body).digest()


def _marks(before: date) -> list[date]:
    """Where checkpoints go: one for new results, and two further back for corrected ones."""
    recent = before - UNSETTLED
    fortnight = recent - timedelta(days=recent.toordinal() % FORTNIGHT)
    return sorted({fortnight - timedelta(days=FORTNIGHT), fortnight, recent})


def _new_years(since: date, before: date) -> list[date]:
    """History is read a year at a time, since a long-running process never gives back the memory of its peak."""
    return [date(year, 1, 1) for year in range(max(since.year, EARLIEST_YEAR) + 1, before.year + 1)]


def _observe(
    model: Model, unseen: deque[tuple[date, list[Match]]], charted_from: date
) -> Iterator[tuple[date, list[TeamRating]]]:
    """Feed the model these days, and yield the teams as they stand at the end of each week."""
    while unseen:
        day, batch = unseen.popleft()
        model.observe(batch)
        week_end = standings.week_end(day)
        if day >= charted_from and not (unseen and unseen[0][0] < week_end):
            yield day + timedelta(days=1), model.teams(day + timedelta(days=1))


@cache
def _code_digest() -> bytes:
    sources = sorted(Path(ratings.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join([np.__version__.encode(), *map(Path.read_bytes, sources)])).digest()
