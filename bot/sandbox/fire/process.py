"""The real `teamsheet` command in a process of its own, on a trial's store, sites and clock."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.sandbox.trial import Trial

GLANCE_SECONDS = 0.002


def arguments(trial: Trial) -> list[str]:
    """The options that lead a command to the trial."""
    store, settings = trial.runtime.store, trial.runtime.config.model_dump(mode="json", exclude_none=True)
    settings["addresses"]["clock"], settings["pages"]["port"] = trial.sandbox.clock_url, 0
    config = store.path.with_name("sandbox.toml")
    config.write_text("\n".join(f"{key} = {_toml(value)}" for key, value in settings.items()), encoding="utf-8")
    return ["--config", str(config), "--db", str(store.path)]


def log_file(trial: Trial) -> Path:
    return trial.runtime.store.path.with_name("run.log")


@contextmanager
def running(trial: Trial) -> Iterator["subprocess.Popen[bytes]"]:
    """`teamsheet run`, which gets SIGKILL when the block ends."""
    command = [sys.executable, "-m", "bot", *arguments(trial), "run"]
    with log_file(trial).open("ab") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    """Whether a condition comes true within this much real time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(GLANCE_SECONDS)
    return True


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)
