"""`teamsheet analyse apm`: classic adjusted plus-minus, as Soccermetrics made it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, cast

import click

from bot.cli.analyse_soccer_study import Report, Scope, Table, seed_option, study, top_option
from bot.cli.tables import progress
from bot.tabular import Row

if TYPE_CHECKING:
    from ratings.soccer.studies.apm import Apm, Design, NormalEquations, Validation

MOVED = 0.01
"""Goals per 90 minutes."""


@study(
    "fit", "players", "bottom", "moved",
    on_request=("curve", "spectrum"), charted="the RMSE curve and both spectra", one_competition=True,
)  # fmt: skip
@click.option("--method", type=click.Choice(["ridge", "ols"]), default="ridge", show_default=True, help="Of the lists.")
@click.option("--expulsions", is_flag=True, help="Rate with penalty queues, and list the players whom they move most.")
@click.option("--shortest", type=click.IntRange(0, 20), default=0, help="Leave out segments of fewer minutes.")
@click.option("--folds", type=click.IntRange(2, 50), default=8, show_default=True, help="Of the cross-validation.")
@click.option(
    "--test-days", type=click.IntRange(1), default=8, show_default=True, help="The last match days, held out."
)
@click.option("--minutes", type=click.IntRange(0), default=900, show_default=True, help="The fewest to be listed.")
@seed_option
@top_option
def apm(
    scope: Scope,
    method: str,
    expulsions: bool,
    shortest: int,
    folds: int,
    test_days: int,
    minutes: int,
    seed: int,
    top: int,
) -> Report:
    """Soccer: classic adjusted plus-minus by OLS and ridge, with or without penalty queues.

    Without --from, it is of one season.
    """
    from ratings.soccer.studies.apm import NormalEquations, design, validate
    from ratings.soccer.studies.snapshot import last_clubs

    matches = scope.load(one_season=scope.first is None)
    with progress("Cross-validating", folds) as advance:
        validation = validate(matches, shortest, folds, test_days, seed, advance)
    whole, lambdas = design(matches, shortest), {"ols": 0.0, "ridge": validation.shrinkage}
    equations = NormalEquations(whole)
    fits = [_fit(name, shrinkage, whole, equations, validation) for name, shrinkage in lambdas.items()]
    plain = listed = equations.solve(lambdas[method])
    if expulsions:
        queues = NormalEquations(design(matches, shortest, expulsions=True))
        listed = queues.solve(lambdas[method])
        fits.append(_fit(f"{method} with queues", lambdas[method], whole, queues, None))
    if method == "ols" and equations.nullity:
        click.echo(f"Warning: {_singular(equations)}", err=True)
    rows = _players(scope, whole, plain, listed, last_clubs(matches), minutes)
    title = f"{scope}: {whole.match[-1] + 1} of {len(matches)} matches have segments"
    lists = (
        f"by {method}{' with queues' if expulsions else ''}, in goals per 90 minutes, of those with {minutes} minutes"
    )
    return {
        "fit": Table(title, fits, _fit_note(equations), {"lambda": 0}),
        "players": Table(f"The top players {lists}", _plain(rows[: top or None]), digits={"minutes": 0}),
        "bottom": Table("The bottom players", _plain(rows[::-1][: top or None]), digits={"minutes": 0}),
        "moved": _moved(rows, top) if expulsions else Table("", [], "--expulsions adds the penalty queues."),
        "curve": Table(f"{scope}: RMSE, in goals per 90 minutes", list(_curve(validation)), digits={"lambda": 0}),
        "spectrum": Table(
            f"Eigenvalues, with λ = {validation.shrinkage:g}", _spectrum(equations, validation.shrinkage)
        ),
    }


def _fit(method: str, shrinkage: float, whole: Design, equations: NormalEquations, scored: Validation | None) -> Row:
    row = {
        "method": method, "players": len(whole.players), "segments": len(whole.goals), "lambda": shrinkage,
        "singular": "yes" if equations.nullity and not shrinkage else "no",
        "home_advantage": equations.solve(shrinkage).home_advantage,
    }  # fmt: skip
    if scored is None:
        return row
    fit, test = scored.training.solve(shrinkage), scored.test
    return row | {
        "test_rmse": fit.rmse(test),
        "test_r2": fit.r_squared(test),
        "test_r2_goals": fit.goals_r_squared(test),
    }


def _singular(equations: NormalEquations) -> str:
    return (
        f"OLS is singular: {equations.nullity} of {len(equations.eigenvalues)} eigenvalues are zero, "
        "so the segments do not determine its ratings. The smallest solution is shown."
    )


def _fit_note(equations: NormalEquations) -> str:
    note = "The test scores are of a fit without the test days: R² is of each segment's rate, then of its goals."
    return f"{note}\n{_singular(equations)}" if equations.nullity else note


def _players(scope: Scope, whole: Design, plain: Apm, listed: Apm, clubs: Mapping[int, str], fewest: int) -> list[Row]:
    """Best first."""
    minutes, change = abs(whole.x).T @ whole.minutes, listed.ratings - plain.ratings
    figures = zip(whole.players, minutes.tolist(), listed.ratings.tolist(), change.tolist(), strict=True)
    rows = [
        (player, clubs[player], {"minutes": played, "apm": rating, "change": moved})
        for player, played, rating, moved in sorted(figures, key=lambda figure: -figure[2])
        if played >= fewest
    ]
    return scope.ranked(rows, top=0)


def _plain(rows: list[Row]) -> list[Row]:
    return [{name: value for name, value in row.items() if name != "change"} for row in rows]


def _moved(rows: list[Row], top: int) -> Table:
    def size(row: Row) -> float:
        return abs(cast(float, row["change"]))

    note = f"{sum(size(row) > MOVED for row in rows)} of {len(rows)} players move by more than {MOVED}."
    return Table(
        "Those whom the queues move most", sorted(rows, key=size, reverse=True)[: top or None], note, {"minutes": 0}
    )


def _curve(validation: Validation) -> Iterator[Row]:
    for shrinkage, rmse in validation.curve.items():
        test_rmse = validation.training.solve(shrinkage).rmse(validation.test)
        yield {"lambda": shrinkage, "cv_rmse": rmse, "test_rmse": test_rmse}


def _spectrum(equations: NormalEquations, shrinkage: float) -> list[Row]:
    values = enumerate(equations.eigenvalues[::-1].tolist(), 1)
    return [{"index": index, "ols": value, "ridge": value + shrinkage**2} for index, value in values]
