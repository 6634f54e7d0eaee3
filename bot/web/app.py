"""The addresses of the pages and feeds."""

from flask import Flask, Response

from bot.clock import Clock
from bot.config import Config
from bot.publishers import squiggle
from bot.store import Store, polls


def create_app(store: Store, config: Config, clock: Clock, banner: str | None = None) -> Flask:
    app = Flask(__package__)

    @app.get("/healthz")
    def healthz() -> Response:
        alive = polls.is_alive(store, clock.now())
        return Response("ok\n" if alive else "stalled\n", 200 if alive else 503, mimetype="text/plain")

    @app.get("/squiggle.json")
    def feed() -> Response:
        return Response(squiggle.feed(store), mimetype="application/json")

    return app
