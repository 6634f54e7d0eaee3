"""What each site calls the leagues that come with Teamsheet."""

from typing import NamedTuple


class League(NamedTuple):
    espn: str
    understat: str
    football_data: str


LEAGUES = {
    "eng": League("eng.1", "EPL", "E0"),
    "esp": League("esp.1", "La_liga", "SP1"),
    "ita": League("ita.1", "Serie_A", "I1"),
    "ger": League("ger.1", "Bundesliga", "D1"),
    "fra": League("fra.1", "Ligue_1", "F1"),
}
