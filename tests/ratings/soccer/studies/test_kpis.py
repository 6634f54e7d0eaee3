import numpy as np
import pytest

from ratings.soccer.studies.kpis import KpiTotals, per_90
from tests.ratings.soccer.studies.leagues import match_with


def rows(table):
    values = zip(table.players, table.values.tolist(), strict=True)
    return {player: dict(zip(table.kpis, row, strict=True)) for player, row in values}


def test_the_floor_is_540_minutes():
    lines = {1: {"minutes": 90, "shots": 2}, 2: {"minutes": 89, "shots": 2}}
    assert rows(per_90([match_with(kpis={"espn": lines})] * 6)) == {1: {"espn.shots": 2}}


def test_sources_are_never_pooled():
    one, other = ({1: {"minutes": 60, "key_passes": count}} for count in (2, 4))
    matches = [match_with(kpis={"understat": one})] * 9 + [match_with(kpis={"wyscout": other})] * 9
    assert rows(per_90(matches)) == {1: {"understat.key_passes": 3, "wyscout.key_passes": 6}}
    assert per_90(matches[1:-1]).players == []


def test_a_rate_is_over_the_minutes_in_which_it_was_counted():
    early = match_with(kpis={"fpl": {1: {"minutes": 90, "saves": 3, "tackles": 1}}})
    late = match_with(kpis={"fpl": {1: {"minutes": 90, "saves": 1, "xg": 1}}})
    expected = {"fpl.saves": 2.5, "fpl.tackles": 1, "fpl.xg": np.nan}
    assert rows(per_90([early] * 6 + [late] * 2))[1] == pytest.approx(expected, nan_ok=True)


def test_a_share_is_made_where_its_parts_are_known():
    lines = {1: {"minutes": 90, "saves": 3, "save_attempts": 4}, 2: {"minutes": 90, "saves": 0, "save_attempts": 0}}
    found = rows(per_90([match_with(kpis={"wyscout": lines})] * 6))
    assert found[1]["wyscout.saves_to_shots"] == 0.75
    assert np.isnan(found[2]["wyscout.saves_to_shots"])


def test_minutes_short_of_the_floor_go_at_the_rate_of_the_position():
    positions = ["GK", "GK", *["DF"] * 20]
    regular = {0: {"minutes": 90, "saves": 2}, 2: {"minutes": 90, "saves": 0}}
    matches = [match_with(kpis={"fpl": regular}, positions=positions)] * 7
    totals = KpiTotals([*matches, match_with(kpis={"fpl": {1: {"minutes": 90, "saves": 10}}}, positions=positions)])
    keepers, everyone = 24 / 8, 24 / 15
    assert totals.rates([0, 1, 3, 99], ["fpl.saves"]).ravel() == pytest.approx([2, (10 + 5 * keepers) / 6, 0, everyone])
