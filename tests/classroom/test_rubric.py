import pytest

from arena import UsageError
from arena.classroom.rubric import read_rubric
from arena.results.schedule import ROLES
from arena.rules.games import GAMES


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("game", GAMES)
def test_the_default_rubric_is_out_of_ten_for_every_game_and_side(game, role):
    assert sum(criterion.points for criterion in read_rubric(None).criteria(role, game)) == 10


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "add a .*criterion"),
        ("[[learner]\n", "line 1"),
        ("[[learner]]\npoint = 1", "'point'; did you mean 'points'"),
        ("round = 5\n[[learner]]\npoints = 1", "did you mean 'rounds'"),
        ("[[learner]]\npoints = 1\nrounds = 5", "move it to the top"),
        ("[learner]\npoints = 1", "double brackets"),
        ("[[learner]]\npoints = -1", "points"),
        ("[[learner]]\npoints = nan", "points"),
        ("[[learner]]\npoints = 1\ntimes = 'bound'", "add at_most or at_least"),
        ("[[learner]]\npoints = 1\nat_most = 1\nat_least = 0", "not both"),
        ("[[learner]]\npoints = 1\ngames = ['bandits']", "did you mean 'bandit'"),
        ("both_sides = true\n[[learner]]\npoints = 1", "both_sides needs"),
    ],
)
def test_a_bad_rubric_gets_one_line_with_the_cause(tmp_path, text, complaint):
    (path := tmp_path / "rubric.toml").write_text(text)
    with pytest.raises(UsageError, match=rf"^[^\n]*rubric\.toml: [^\n]*{complaint}[^\n]*$"):
        read_rubric(path)
