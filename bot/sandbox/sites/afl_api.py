"""The AFL API's two addresses: open fixtures, and rosters and statistics behind a token."""

import json
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cached_property, lru_cache
from math import ceil
from typing import NoReturn
from zlib import crc32

from flask import Response, abort, request

from bot.clock import Clock
from bot.sandbox.sites import afl_bodies as bodies
from bot.sandbox.sites.afl_facts import in_round
from bot.sandbox.sites.base import Routes, StandIn
from bot.sandbox.story import Scene
from bot.sandbox.world import World

DEFAULT_PAGE, LARGEST_PAGE = 10, 150
"""The cap is below a season's matches, so that a client has to follow the paging."""
TOKEN_LIFE = timedelta(hours=3)
MENS_LEAGUE = {"id": 1, "providerId": "CD_C014", "code": "AFL", "name": "Toyota AFL Premiership"}

Body = Callable[[World, Scene, str], bodies.Json]


class _AflSite(StandIn):
    def __init__(self, worlds: Sequence[World], clock: Clock) -> None:
        super().__init__(worlds, clock)
        self._text = lru_cache(maxsize=512)(self._render)

    @cached_property
    def _match_ids(self) -> dict[int, str]:
        return bodies.match_ids(self.world("afl"))

    def _render(self, body: Body, scene: Scene) -> str:
        return json.dumps(body(self.world("afl"), scene, self._match_ids[scene.fixture.id]))


class AflFixturesSite(_AflSite):
    address = "afl-fixtures"

    def routes(self) -> Routes:
        return {
            "GET /afl/v2/competitions": lambda: _page("competitions", [json.dumps(MENS_LEAGUE)]),
            "GET /afl/v2/competitions/1/compseasons": self._seasons,
            "GET /afl/v2/matches": self._matches,
            "GET /afl/v2/matches/<int:number>": self._match,
        }

    def _seasons(self) -> Response:
        years = sorted(self.world("afl").seasons(self.clock.now()), reverse=True)
        return _page("compSeasons", [json.dumps(bodies.comp_season(year)) for year in years])

    def _matches(self) -> Response:
        year = request.args.get("compSeasonId", 0, int) + bodies.FIRST_SEASON
        scenes: Sequence[Scene] = self.world("afl").scenes(year, self.clock.now())
        if (number := request.args.get("roundNumber", type=int)) is not None:
            scenes = in_round(scenes, number)
        return _page("matches", [self._text(bodies.v2_match, scene) for scene in scenes])

    def _match(self, number: int) -> Response:
        world = self.world("afl")
        scenes = [world.scene(number, self.clock.now())] if number in world.matches else []
        return _page("matches", [self._text(bodies.v2_match, scene) for scene in scenes])


class AflCfsSite(_AflSite):
    address = "afl-cfs"

    def routes(self) -> Routes:
        return {
            "POST /cfs/afl/WMCTok": lambda: {"token": f"sandbox-{self.clock.now().timestamp():.0f}"},
            "GET /cfs/afl/matchRoster/full/<match_id>": self._roster,
            "GET /cfs/afl/matchRosters/round/<round_id>": self._rosters,
            "GET /cfs/afl/playerStats/match/<match_id>": self._player_stats,
            "GET /cfs/afl/matchItem/<match_id>": self._item,
            "GET /cfs/afl/matchItems/round/<round_id>": self._items,
        }

    def _roster(self, match_id: str) -> Response:
        scene = self._scene(match_id)
        return _tagged(self._text(bodies.roster, scene)) if scene.home or scene.away else _unpublished()

    def _rosters(self, round_id: str) -> Response:
        body = _minimal_roster if request.args.get("minimal") == "true" else bodies.roster
        named = [self._text(body, scene) for scene in self._round(round_id) if scene.home or scene.away]
        return _tagged(f"[{','.join(reversed(named))}]" if named else "null")  # the real list is not in time order

    def _player_stats(self, match_id: str) -> Response:
        report = self._scene(match_id).report
        if report is None or report.sheet is None:
            _unpublished()
        return _tagged(json.dumps(bodies.player_stats(self.world("afl"), report)))

    def _item(self, match_id: str) -> Response:
        return _tagged(self._text(bodies.match_item, self._scene(match_id)))

    def _items(self, round_id: str) -> Response:
        items = ",".join(self._text(bodies.match_item, scene) for scene in self._round(round_id))
        return _tagged(f'{{"roundId": {json.dumps(round_id)}, "byes": [], "items": [{items}]}}')

    def _scene(self, match_id: str) -> Scene:
        scenes = self._round(match_id.replace("CD_M", "CD_R")[:-2])
        return (
            next((scene for scene in scenes if self._match_ids[scene.fixture.id] == match_id), None) or _unpublished()
        )

    def _round(self, round_id: str) -> list[Scene]:
        self._check_token()
        world, now = self.world("afl"), self.clock.now()
        return [world.scene(fixture, now) for fixture in self._rounds.get(round_id) or _unpublished()]

    @cached_property
    def _rounds(self) -> dict[str, list[int]]:
        rounds: dict[str, list[int]] = {}
        for number, match in self.world("afl").matches.items():
            rounds.setdefault(bodies.round_id(match.fixture), []).append(number)
        return rounds

    def _check_token(self) -> None:
        """A token carries the time at which it was given out."""
        issued = request.headers.get("x-media-mis-token", "").removeprefix("sandbox-")
        if not issued.isdecimal() or int(issued) < (self.clock.now() - TOKEN_LIFE).timestamp():
            _refuse(401, "CFSAPI001", "Access to this site is forbidden")


def _minimal_roster(world: World, scene: Scene, match_id: str) -> bodies.Json:
    roster = bodies.roster(world, scene, match_id)
    roster["match"] |= {"homeTeam": None, "awayTeam": None}
    return roster


def _page(key: str, entries: Sequence[str]) -> Response:
    """One page of entries that are already JSON, which saves encoding a whole season for each request."""
    size = max(1, min(request.args.get("pageSize", DEFAULT_PAGE, int), LARGEST_PAGE))
    page = request.args.get("page", 0, int)
    paging = {"page": page, "numPages": ceil(len(entries) / size), "pageSize": size, "numEntries": len(entries)}
    meta, listed = json.dumps({"code": 200, "pagination": paging}), ",".join(entries[page * size : (page + 1) * size])
    return Response(f'{{"meta": {meta}, "{key}": [{listed}]}}', mimetype="application/json")


def _tagged(text: str) -> Response:
    reply = Response(text, mimetype="application/json", headers={"Cache-Control": "max-age=3"})
    reply.set_etag(f"{crc32(reply.get_data()):08x}")
    reply.make_conditional(request)
    return reply


def _unpublished() -> NoReturn:
    _refuse(404, "CFSSDS001", "Not found")


def _refuse(status: int, code: str, message: str) -> NoReturn:
    error = {"code": code, "path": request.path.removeprefix("/cfs"), "status": status, "userMessage": message}
    abort(Response(json.dumps(error), status, mimetype="application/json"))
