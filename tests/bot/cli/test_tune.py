import pytest

TUNE = ("tune", "afl", "--model", "elo", "--from", 2017, "--to", 2017, "--budget", 12, "--measure", "bits")


def bits(teamsheet):
    rows = teamsheet.rows("backtest", "afl", "--model", "elo", "--from", 2017, "--to", 2017)
    return next((row["ours"], row["in_sample"]) for row in rows if row["measure"] == "bits")


def test_better_constants_come_into_force_until_they_are_reset(teamsheet):
    built_in = bits(teamsheet)
    rehearsal = teamsheet(*TUNE, "--dry-run", "--jobs", 1)
    assert bits(teamsheet) == built_in
    assert teamsheet(*TUNE, "--jobs", 2).startswith(rehearsal)
    tuned = bits(teamsheet)
    assert (tuned[0] > built_in[0], built_in[1], tuned[1]) == (True, False, True)
    assert f"{built_in[0]:.4f} before, {tuned[0]:.4f} after" in rehearsal
    teamsheet("tune", "afl", "--model", "elo", "--reset")
    assert bits(teamsheet) == built_in


def test_nothing_is_written_when_nothing_is_better(teamsheet, monkeypatch):
    monkeypatch.setattr("ratings.tuning.search", lambda start, *_: start)
    assert "nothing is changed" in teamsheet(*TUNE)
    assert bits(teamsheet)[1] is False


def test_soccer_is_tuned_by_the_same_command(teamsheet):
    assert "Quadratic loss a match, eng 2017" in teamsheet("tune", "eng", "--from", 2017, "--to", 2017, "--budget", 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("afl", "with --from and --to"),
        ("afl --reset --dry-run", "--reset does not go with"),
        ("afl --from 2017 --to 2017 --measure bit", "did you mean bits?"),
        ("eng --from 2017 --to 2017 --measure pool_points", "no soccer measure called pool_points"),
    ],
)
def test_mistakes_are_explained(teamsheet, words, message):
    assert message in teamsheet.error("tune", *words.split())
