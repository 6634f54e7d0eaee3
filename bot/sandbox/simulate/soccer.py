"""Simulated soccer leagues, minute by minute: the goal rates follow whoever is on the pitch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from bot.sandbox.simulate.league import (
    Floats,
    Ints,
    League,
    Squads,
    artificial_name,
    round_robin,
    saturday_from,
    sheet_of,
    slot_start,
)
from ratings.records import FULL_TIME, Fixture, Goal, Kpis, Match, Result, Sheet

ENGLISH_CLUBS = (
    "Arsenal", "Aston Villa", "Bournemouth", "Brentford", "Brighton", "Burnley", "Chelsea", "Crystal Palace", "Everton",
    "Fulham", "Leeds", "Leicester", "Liverpool", "Middlesbrough", "Newcastle", "Southampton", "Sunderland", "Tottenham",
    "Watford", "West Ham",
)  # fmt: skip
LONDON = ZoneInfo("Europe/London")
SLOTS = ((0, 12, 30), (0, 15, 0), (1, 14, 0), (0, 17, 30), (1, 16, 30), *[(0, 15, 0)] * 4, (2, 20, 0))
POSITIONS = ("GK",) * 3 + ("DF",) * 8 + ("MF",) * 8 + ("FW",) * 6
FORMATION = {"GK": 1, "DF": 4, "MF": 4, "FW": 2}
"""A side is these starters in this order, then one substitute for each outfield line."""
ATTACKING = np.array([0, 1, 1, 1, 1, 3, 3, 3, 3, 7, 7, 1, 3, 7])
"""Each member's weight in his side's shots."""
ELEVEN, MINUTES = 11, np.arange(1, 91)
TALENT_SD, HOME_ADVANTAGE, RED_CARD_COST, MEAN_GOALS = 0.075, 0.35, 1.3, 1.35
"""In goals per match."""
TRADED_SHARE, SUBSTITUTION_CHANCE, RED_CARD_CHANCE = 0.15, 0.9, 0.08


def soccer_league(
    seed: int, seasons: range, competitions: Sequence[str] = ("eng",), clubs: int = 20, kpis: bool = True
) -> League:
    """Double round robins among an even number of clubs, with transfers between all the competitions.

    Player statistics in Understat's terms take most of the time and memory; `kpis=False` leaves them out.
    """
    if clubs < 2 or clubs % 2:
        raise ValueError(f"A simulated league needs an even number of clubs, not {clubs}")
    names = [_club_name(name, i, n * clubs + i) for n, name in enumerate(competitions) for i in range(clubs)]
    squads = Squads(np.random.default_rng(seed), names, POSITIONS, TALENT_SD, seasons.start)
    ids, matches = count(1), list[Match]()
    for year in seasons:
        squads.open_season(year)
        matches += _season(squads, year, competitions, ids, kpis)
        squads.close_season(year, TRADED_SHARE)
    return squads.league(matches)


def _club_name(competition: str, index: int, number: int) -> str:
    real = competition == "eng" and index < len(ENGLISH_CLUBS)
    return ENGLISH_CLUBS[index] if real else f"{artificial_name(number)} United"


def _season(squads: Squads, year: int, competitions: Sequence[str], ids: Iterator[int], kpis: bool) -> Iterator[Match]:
    leagues = squads.rng.permuted(np.arange(len(squads.clubs)).reshape(len(competitions), -1), axis=1)
    for number, rounds in enumerate(zip(*(round_robin(league.tolist()) for league in leagues), strict=True), 1):
        sides = _sides(squads)
        saturday = saturday_from(date(year, 8, 12)) + timedelta(weeks=number - 1)
        for competition, pairs in zip(competitions, rounds, strict=True):
            for index, pair in enumerate(squads.rng.permutation(pairs)):
                start = slot_start(saturday, SLOTS[index % len(SLOTS)], LONDON)
                home, away = (squads.clubs[club] for club in pair)
                yield _match(squads.rng, Fixture(next(ids), competition, year, start, home, away), sides, pair, kpis)


@dataclass(frozen=True, slots=True)
class _Sides:
    """One round's sides, as arrays of clubs by members."""

    ids: Ints
    born: Floats
    spells: Floats
    """The sheet's columns, on a third axis. An unused substitute comes on at `FULL_TIME`."""
    playing: NDArray[np.bool_]
    """Who is on the pitch, with minutes on a third axis."""
    strength: Floats
    """Clubs by minutes, in goals per match."""


def _sides(squads: Squads) -> _Sides:
    rows = (np.arange(len(squads.clubs))[:, None], _pick(squads.preference()))
    on, off = _substitutions(squads.rng, len(squads.clubs))
    red = _red_cards(squads.rng, off)
    off = np.where(red, squads.rng.integers(15, 90, off.shape), off)
    playing = (on[..., None] < MINUTES) & (off[..., None] >= MINUTES)
    strength = np.einsum("cp,cpm->cm", squads.value[rows], playing) - RED_CARD_COST * (ELEVEN - playing.sum(axis=1))
    return _Sides(squads.ids[rows], squads.born[rows], np.stack([on == 0, on, off, red], axis=-1), playing, strength)


def _pick(preference: Floats) -> Ints:
    starters, substitutes = [], []
    for position, wanted in FORMATION.items():
        places = np.flatnonzero(np.array(POSITIONS) == position)
        ranked = places[np.argsort(-preference[:, places])]
        starters.append(ranked[:, :wanted])
        substitutes.append(ranked[:, wanted : wanted + 1])
    return np.hstack(starters + substitutes[1:])


def _substitutions(rng: np.random.Generator, clubs: int) -> tuple[Floats, Floats]:
    """The minutes at which each member comes on and goes off."""
    on, off = np.zeros((clubs, len(ATTACKING))), np.full((clubs, len(ATTACKING)), FULL_TIME)
    lines = np.cumsum(list(FORMATION.values()))
    made = rng.random((clubs, len(lines) - 1)) < SUBSTITUTION_CHANCE
    on[:, ELEVEN:] = np.where(made, rng.integers(46, 90, made.shape), FULL_TIME)
    np.put_along_axis(off, rng.integers(lines[:-1], lines[1:], made.shape), on[:, ELEVEN:], axis=1)
    return on, off


def _red_cards(rng: np.random.Generator, off: Floats) -> NDArray[np.bool_]:
    """At most one a side, for an outfield starter who would have seen the match out."""
    culprit = np.arange(off.shape[1]) == rng.integers(1, ELEVEN, (len(off), 1))
    red: NDArray[np.bool_] = culprit & (off == FULL_TIME) & (rng.random((len(off), 1)) < RED_CARD_CHANCE)
    return red


def _match(rng: np.random.Generator, fixture: Fixture, sides: _Sides, pair: Ints, kpis: bool) -> Match:
    edge = (sides.strength[pair[0]] - sides.strength[pair[1]] + HOME_ADVANTAGE) / 2
    rates = np.maximum(MEAN_GOALS + np.array([edge, -edge]), 0.1) / len(MINUTES)
    scored = rng.random(rates.shape) < rates
    goals = tuple(Goal(_clock(rng, int(minute) + 1), not side) for minute, side in np.argwhere(scored.T))
    home, away = scored.sum(axis=1).tolist()
    result = Result(home, away, _team_stats(rng, rates.sum(axis=1), (home, away)), tuple(sorted(goals)))
    # The statistics have their own stream, so that leaving them out changes no result.
    stream = rng.integers(2**32)
    statistics = _kpis(np.random.default_rng(stream), sides, pair, scored, result) if kpis else {}
    return Match(fixture, result, _sheet(sides, pair), statistics)


def _clock(rng: np.random.Generator, minute: int) -> float:
    """Goals in the last minute of a half may fall in added time."""
    return round(minute + int(rng.integers(5)) / 100, 2) if minute in (45, 90) else float(minute)


def _team_stats(rng: np.random.Generator, expected: Floats, goals: tuple[int, int]) -> dict[str, float]:
    stats = {}
    for side, rate, scored in zip(("home", "away"), expected.tolist(), goals, strict=True):
        on_target = scored + rng.poisson(0.8 + 1.6 * rate)
        stats[f"{side}_shots_on_target"] = float(on_target)
        stats[f"{side}_shots"] = float(on_target + rng.poisson(3.5 + 3.5 * rate))
        stats[f"{side}_corners"] = float(rng.poisson(2.5 + 2 * rate))
        stats[f"{side}_fouls"] = float(rng.poisson(11))
    return stats


def _sheet(sides: _Sides, pair: Ints) -> Sheet:
    spells = sides.spells[pair]
    used = spells[..., 1] < FULL_TIME
    return sheet_of(sides.ids[pair][used], np.nonzero(used)[0] == 0, sides.born[pair][used], spells[used])


def _kpis(rng: np.random.Generator, sides: _Sides, pair: Ints, scored: NDArray[np.bool_], result: Result) -> Kpis:
    lines = {}
    for side, club, minutes in zip(("home", "away"), pair, scored, strict=True):
        shots, on_target = (int(result.stats[f"{side}_{name}"]) for name in ("shots", "shots_on_target"))
        columns = _player_stats(rng, sides.playing[club], minutes, shots, 0.04 * shots + 0.19 * on_target)
        rows = np.column_stack(list(columns.values())).round(4).tolist()
        for player, row in zip(sides.ids[club].tolist(), rows, strict=True):
            if row[0]:
                lines[player] = dict(zip(columns, row, strict=True))
    return {"understat": lines}


def _player_stats(
    rng: np.random.Generator, playing: NDArray[np.bool_], scored: NDArray[np.bool_], shots: int, expected: float
) -> dict[str, Floats]:
    """A side's shots and expected goals, shared out by position and minutes. Scorers were on the pitch at the time."""
    minutes, threat = playing.sum(axis=1), playing * ATTACKING[:, None]
    share = threat.sum(axis=1) / threat.sum()
    goals = rng.multinomial(1, (threat / threat.sum(axis=0)).T[scored]).sum(axis=0)
    taken, made = goals + rng.multinomial(shots - goals.sum(), share), rng.multinomial(shots * 3 // 4, share)
    xg, xa = np.array([taken, made]) * expected / max(shots, 1)
    buildup = rng.gamma(2, 0.07 * expected * minutes / len(MINUTES))
    return {
        "minutes": minutes, "goals": goals, "assists": rng.binomial(made, goals.sum() / max(shots, 1)), "shots": taken,
        "key_passes": made, "npg": goals, "xG": xg, "npxG": xg, "xA": xa, "xGChain": xg + xa + buildup,
        "xGBuildup": buildup,
    }  # fmt: skip
