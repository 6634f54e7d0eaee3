"""From a margin and its spread to the chances of a win, a draw and a loss."""

from math import erf, sqrt

from ratings.records import Forecast

HALF_A_POINT = 0.5


def phi(z: float) -> float:
    """The standard normal distribution function."""
    return (1 + erf(z / sqrt(2))) / 2


def normal_forecast(teams: float, ground: float, lineups: float, sigma: float) -> Forecast:
    """The forecast of a margin that is normal about the sum of its parts. A draw is a margin that rounds to zero."""
    parts = {"teams": float(teams), "ground": float(ground), "lineups": float(lineups)}
    margin, sigma = sum(parts.values()), float(sigma)
    p_home = phi((margin - HALF_A_POINT) / sigma)
    p_away = phi((-margin - HALF_A_POINT) / sigma)
    return Forecast(p_home, max(1 - p_home - p_away, 0.0), p_away, margin, sigma, parts)
