"""A loopback site whose answers a test dictates, and ways to mangle a reply."""

import copy
import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from hypothesis import strategies as st

from bot.clock import ManualClock
from ratings.records import Fixture
from scrapers.http import Web

NOW = datetime(2026, 7, 23, 9, tzinfo=UTC)
ADDRESSES = ("site", "afl-fixtures", "afl-cfs", "footywire", "squiggle", "monash")


@dataclass
class Request:
    method: str
    path: str
    query: dict
    form: dict
    headers: Message


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        url = urlsplit(self.path)
        form = parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(), keep_blank_values=True)
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), dict(form), self.headers)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        with suppress(ConnectionError):
            if callable(answer):
                answer(self.wfile)
            else:
                self.send(*answer if isinstance(answer, tuple) else (200, answer))

    def send(self, status, body, headers=()):
        body = body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = respond  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def stub_site(answer, now=NOW, **options):
    """A server with `.requests`, and a `.web` whose every address leads to it, with its `.clock` and `.sleeps`.

    `answer(request)` gives a body, `(status, body[, headers])`, or a function that writes to the socket itself.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as site:
        site.answer, site.requests, site.sleeps, site.clock = answer, [], [], ManualClock(now)
        site.origin = f"http://127.0.0.1:{site.server_port}"
        site.web = Web(site.clock.now, site.sleeps.append, addresses=dict.fromkeys(ADDRESSES, site.origin), **options)
        Thread(target=site.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield site
        finally:
            site.web.close()
            site.shutdown()


def afl_fixture(home="Sydney", away="Melbourne", **details):
    return Fixture(**{"id": 1, "competition": "afl", "season": 2026, "start": NOW} | details, home=home, away=away)


_JUNK = st.sampled_from([None, "", "x", "NaN", -1, 0, 10**30, 1e308, True, [], [None], {}, "0001-01-01T00:00:00+10:00"])


@st.composite
def mangled_json(draw, original):
    """The JSON text of a value with one part of it, at any depth, removed or replaced."""
    root = [copy.deepcopy(original)]
    parent, key = root, 0
    while isinstance(node := parent[key], dict | list) and node and draw(st.integers(0, 9)) < 9:
        parent, key = node, draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    if parent is not root and draw(st.booleans()):
        del parent[key]
    else:
        parent[key] = draw(_JUNK)
    return json.dumps(root[0])


@st.composite
def mangled_text(draw, original):
    """A page with one stretch of it replaced."""
    start = draw(st.integers(0, len(original)))
    length = draw(st.sampled_from([0, 1, 5, 40, 400, len(original)]))
    junk = draw(st.sampled_from(["", "<", '"', "</table>", "<tr>", "</form>", "\0", "99", "²", "<!--", "http://["]))
    return original[:start] + junk + original[start + length :]
