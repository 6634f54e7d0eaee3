"""Serves the pages from background threads."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from waitress import wasyncore
from waitress.server import create_server
from waitress.trigger import trigger

from bot.clock import Clock
from bot.config import Config
from bot.store import Store
from bot.web.app import create_app

MAX_REQUEST_BYTES = 2**16
"""No page takes a body, and this leaves room for the cookies of other programs on the same host."""


@contextmanager
def serving(store: Store, config: Config, clock: Clock, banner: str | None = None) -> Iterator[str]:
    """Serve until the block ends, and give the base address. Raises OSError if the port cannot be had."""
    host = config.pages.host
    is_ipv6 = ":" in host
    listener = socket.create_server((host, config.pages.port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    channels: dict[Any, Any] = {}
    server = create_server(
        create_app(store, config, clock, banner),
        channels,
        sockets=[listener],
        max_request_header_size=MAX_REQUEST_BYTES,
        max_request_body_size=MAX_REQUEST_BYTES,
    )
    stopper = trigger(channels)
    thread = threading.Thread(target=server.run, name="pages", daemon=True)
    thread.start()
    try:
        yield f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}"
    finally:
        server.task_dispatcher.shutdown()
        stopper.pull_trigger(lambda *_: wasyncore.close_all(channels))  # only the loop's thread may close its sockets
        thread.join()
