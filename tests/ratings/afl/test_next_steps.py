from datetime import date

import pytest

from bot.sandbox.simulate import afl_league
from ratings.afl.studies.fitting import Seasons
from ratings.afl.studies.next_steps import STEPS, Careers, next_steps
from tests.ratings.afl.league import sheet


def test_each_measure_of_a_side_on_two_games():
    careers = Careers()
    careers.add(date(2018, 5, 1), sheet([1, 2], [3], supercoach=95, kicks=10))
    careers.add(date(2019, 5, 1), sheet([3], [1, 4], supercoach=55, kicks=20))
    figures = {name: values[0] for name, values in careers.figures([1, 2], date(2019, 5, 1), at_home=True).items()}
    assert figures == pytest.approx(
        {
            "average": (75 + 85) / 2,
            "by_venue": 85,
            "smoothed": ((10 - 20) / 3.5 + 10 / 2.5) / 2,
            "games": 1.5,
            "together": 1,
            "box": (30 / 4 + 10 / 3) / 2,
        }
    )


def test_every_step_is_scored_on_the_same_later_seasons():
    rows = next_steps(afl_league(2, range(2016, 2020)).matches[::4], Seasons())
    assert [row["step"] for row in rows] == list(STEPS)
    assert {(row["matches"], row["seasons"]) for row in rows} == {(54, 1)}
    assert [row["gain"] for row in rows] == pytest.approx([rows[0]["mae"] - row["mae"] for row in rows])
    assert len({row["mae"] for row in rows}) == len(STEPS)
