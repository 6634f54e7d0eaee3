"""What the studies share: their seasons, their random splits and their regressions."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ratings.afl.kalman import Floats
from ratings.records import Fixture

Row = dict[str, object]
Mask = NDArray[np.bool_]

FEWEST_MATCHES = 20


class TooLittleHistoryError(ValueError):
    """A study cannot be run on these matches."""


@dataclass(frozen=True)
class Seasons:
    """Both ends are included, and either may be open."""

    first: int | None = None
    last: int | None = None

    def hold(self, fixture: Fixture) -> bool:
        return (self.first is None or self.first <= fixture.season) and (
            self.last is None or fixture.season <= self.last
        )


def require(found: int, kind: str) -> None:
    if found < FEWEST_MATCHES:
        raise TooLittleHistoryError(f"this study needs {FEWEST_MATCHES} {kind}, and those seasons have {found}")


def random_share(matches: int, share: float, seed: int) -> Mask:
    """Marks a random share of the matches."""
    return np.asarray(np.random.default_rng(seed).permutation(matches) < share * matches)


def with_constant(*columns: Floats) -> Floats:
    return np.column_stack([np.ones(len(columns[0])), *columns])


def least_squares(design: Floats, target: Floats) -> Floats:
    return np.linalg.lstsq(design, target, rcond=None)[0].astype(float)


def gain(before: Floats, after: Floats) -> Row:
    """How far the mean of paired absolute errors fell, with its standard error."""
    fall = before - after
    return {"gain": float(fall.mean()), "se": float(fall.std(ddof=1) / np.sqrt(len(fall))) if len(fall) > 1 else None}


def by_season(seasons: NDArray[np.int64]) -> Iterator[tuple[str, Mask]]:
    """Marks each season's matches, and then all of them."""
    for season in np.unique(seasons):
        yield str(season), seasons == season
    yield "all", np.ones(len(seasons), dtype=bool)
