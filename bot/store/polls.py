"""When each task last ran. What is due follows from that and the calendar, so a restart needs no special path."""

from datetime import datetime, timedelta

from bot import calendar
from bot.store import Store, as_time

PULSE = "pulse"
"""The task that the loop records while all its jobs are getting on."""

STALLED_AFTER = timedelta(minutes=3)


def is_due(store: Store, task: str, now: datetime, interval: timedelta | None) -> bool:
    """A task with no interval is due until it has succeeded once."""
    row = store.row("SELECT at, failures FROM polls WHERE task = ?", [task])
    if row is None:
        return True
    last = datetime.fromisoformat(row["at"])
    if row["failures"]:
        return not last <= now < last + _retry_wait(row["failures"], interval)
    return interval is not None and calendar.is_new_slot(last, now, interval)


def is_resting(store: Store, task: str, now: datetime) -> bool:
    """Whether a task has failed, and is waiting out its back-off."""
    return is_failing(store, task) and not is_due(store, task, now, None)


def is_failing(store: Store, task: str) -> bool:
    return bool(_failures(store, task))


def record(store: Store, task: str, now: datetime, interval: timedelta | None, ok: bool = True) -> None:
    failures = 0 if ok else _failures(store, task) + 1
    if failures:
        next_at: datetime | None = now + _retry_wait(failures, interval)
    else:
        next_at = calendar.next_slot(now, interval) if interval else None
    store.run("INSERT OR REPLACE INTO polls VALUES (?, ?, ?, ?)", [task, now, failures, next_at])


def end_rests(store: Store) -> None:
    """Make every task that has failed due at once."""
    store.run("DELETE FROM polls WHERE failures")
    store.run("UPDATE reports SET due = '' WHERE tries AND due IS NOT NULL")


def last_run(store: Store, task: str) -> datetime | None:
    return as_time(store.value("SELECT at FROM polls WHERE task = ?", [task]))


def is_alive(store: Store, now: datetime) -> bool:
    """Whether a bot is running on this store, with none of its jobs stuck."""
    pulse = last_run(store, PULSE)
    return pulse is not None and now - pulse < STALLED_AFTER


def coming(store: Store, now: datetime) -> dict[str, datetime]:
    """The next time of each kind of poll, soonest first. A poll may come sooner as a match draws near."""
    sql = "SELECT task, next_at FROM polls WHERE next_at >= ? AND task != ? ORDER BY next_at"
    soonest: dict[str, datetime] = {}
    for task, when in store.run(sql, [now, PULSE]):
        soonest.setdefault(task.partition(" #")[0], datetime.fromisoformat(when))
    return soonest


def _failures(store: Store, task: str) -> int:
    return int(store.value("SELECT failures FROM polls WHERE task = ?", [task]) or 0)


def _retry_wait(failures: int, interval: timedelta | None) -> timedelta:
    return calendar.backoff(failures, min(interval or calendar.HOUR, calendar.HOUR))
