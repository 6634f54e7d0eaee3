"""Other people's forecasts, which ours are measured against."""

import math
from collections import defaultdict
from collections.abc import Iterable

from bot.store import Store, matches
from ratings.records import Forecast
from scrapers.records import RivalTip


def save(store: Store, match: int, tip: RivalTip, flipped: bool) -> None:
    p_home = 1 - tip.p_home - tip.p_draw if flipped else tip.p_home
    margin = -tip.margin if flipped and tip.margin else tip.margin
    store.run(
        "INSERT OR REPLACE INTO rival_tips VALUES (?, ?, ?, ?, ?)", [match, tip.forecaster, p_home, tip.p_draw, margin]
    )


def save_listed(store: Store, source: str, competition: str, tips: Iterable[RivalTip]) -> None:
    """Keep the tips on matches that this source has listed."""
    with store.transaction():
        for tip in tips:
            if found := matches.linked(store, source, competition, tip.key):
                save(store, found[0], tip, found[1])


def load(store: Store, competition: str, first: int, last: int) -> dict[str, dict[int, Forecast]]:
    """These seasons' tips, by forecaster and match. Sigma is NaN, and so is a margin that was not given."""
    sql = """SELECT forecaster, match, p_home, p_draw, margin FROM matches JOIN rival_tips ON match = id
             WHERE competition = ? AND season BETWEEN ? AND ?"""
    tips: dict[str, dict[int, Forecast]] = defaultdict(dict)
    for forecaster, match, home, draw, margin in store.run(sql, [competition, first, last]):
        tips[forecaster][match] = Forecast(
            home, draw, 1 - home - draw, math.nan if margin is None else margin, math.nan
        )
    return dict(tips)
