from click.testing import CliRunner

from bot.cli import main


def test_the_demo_shows_a_round_of_each_sport_and_leaves_the_users_store_alone(tmp_path):
    done = CliRunner().invoke(main, ["--db", str(tmp_path / "mine.db"), "demo", "--exit"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    for sign in ("simulated", "Line-ups for", "ALERT Late change", "Re-submitted and confirmed at monash", "Settled"):
        assert sign in done.output
    assert "9 of 9 matches had a confirmed tip" in done.output
    assert "10 of 10 matches had a confirmed tip" in done.output
    assert list(tmp_path.iterdir()) == []
