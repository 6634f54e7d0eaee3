"""Runs an installed `teamsheet` against the sandbox: `python tests/installed.py PATH_TO_TEAMSHEET`."""

import socket
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from bot.clock import ManualClock
from bot.sandbox.server import Sandbox
from bot.sandbox.simulate import afl_league
from bot.sandbox.trial import settings_for, write_settings
from bot.sandbox.world import World


def write_config(sandbox, folder, **more):
    settings = settings_for(sandbox, folder) | {"database": "store.db"} | more
    settings["addresses"]["clock"] = sandbox.clock_url
    path = folder / "config.toml"
    write_settings(path, settings)
    return path


def main(command):
    league = afl_league(1, range(2025, 2027), sheets_from=2026)
    world = World("afl", "afl", league.matches, league.players)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with Sandbox([world], ManualClock(datetime(2026, 4, 14, tzinfo=UTC))) as sandbox, TemporaryDirectory() as folder:
        bot = subprocess.Popen([command, "--config", write_config(sandbox, Path(folder), pages={"port": port}), "run"])
        try:
            deadline = time.monotonic() + 60
            while len(sandbox.monash.held) < 27 and time.monotonic() < deadline and bot.poll() is None:
                time.sleep(0.2)
            assert len(sandbox.monash.held) >= 27, "a new store should tip the round within a minute"
            assert httpx.get(f"http://127.0.0.1:{port}/", follow_redirects=True).status_code == 200
        finally:
            bot.terminate()
        assert bot.wait(60) == 0


if __name__ == "__main__":
    main(sys.argv[1])
