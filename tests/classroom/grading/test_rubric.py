import pytest

from arena import UsageError
from arena.classroom.grading.rubric import read_rubric
from arena.results.schedule import ROLES
from arena.rules.registry import GAMES


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("game", GAMES)
def test_the_default_rubric_is_out_of_ten_for_every_game_and_side(game, role):
    assert (
        sum(criterion.points for criterion in read_rubric().under({"game": game}).criteria(role))
        == 10
    )


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "add a .*criterion"),
        ("[[learner]\n", "line 1"),
        ("[[learner]]\npoint = 1", "'point'; did you mean 'points'"),
        ("round = 5\n[[learner]]\npoints = 1", "did you mean 'rounds'"),
        ("[[learner]]\npoints = 1\nsees = 'draw'", "move it to the top"),
        ("[[learner]]\npoints = 1\nrounds = [5, 9]\nsize = [3]", "same number of values"),
        ("[[learner]]\npoints = 1\nrounds = []", "same number of values"),
        ("[[learner]]\npoints = 1\nrounds = [5, 'long']", "--rounds must be"),
        ("[[learner]]\npoints = 1\nat_most = 1\nor_steady_within = 2", "a list of rounds"),
        ("[[learner]]\npoints = 1\nrounds = 0", "--rounds must be"),
        ("at_most = 1\n[[learner]]\npoints = 1", "belongs to a criterion"),
        ("late_penalty = 10\n[[learner]]\npoints = 1", "late_penalty"),
        ("adversaries = []\n[[learner]]\npoints = 1", "adversaries"),
        ("seed = 1\n[[learner]]\npoints = 1", "no key is called 'seed'"),
        ("[[learner]]\npoints = 1\nequals = 'hedge'\nat_most = 1", "equals takes no limit"),
        ("[[adversary]]\npoints = 1\nequals = 'hedge'", "for a ..learner"),
        ("[[adversary]]\npoints = 1\nadversaries = 'hedge'", "go under learners"),
        ("[[learner]]\npoints = 1\n[[case]]\nrounds = 5", "such as when"),
        ("[[learner]]\npoints = 1\n[[case]]\nwhen = {gme = 'bandit'}", "did you mean 'game'"),
        ("late_penalty = '0.2'\n[[learner]]\npoints = 1", "late_penalty: .*leave out the quotes"),
        ("[[learner]]\npoints = 1\n[[learner]]\npoints = '1'", "number 2, points: it is text"),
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
    with pytest.raises(UsageError, match=rf"^[^\n]*rubric\.toml[:,] [^\n]*{complaint}[^\n]*$"):
        read_rubric(path)


def test_options_override_every_length_of_a_shipped_rubric_and_the_top_of_a_file(tmp_path):
    (path := tmp_path / "rubric.toml").write_text("[[learner]]\npoints = 1\nrounds = 9")
    for source, lengths in ((path, {9}), ("default", {5})):
        rubric = read_rubric(source).under({"rounds": 5})
        assert rubric.settings.rounds == 5
        every = map(rubric.settings_of, rubric.scheme.learner)
        assert {max(each.rounds for each in settings) for settings in every} == lengths


def test_a_case_applies_under_its_options_and_yields_to_the_command_line():
    def under(**options):
        rubric = read_rubric().under(options)
        return rubric.settings.comparator, rubric.scheme.reference

    assert under(game="binary") == (None, None)
    assert under(game="binary", realizable=True) == (None, "halving")
    assert under(game="regression") == ("ridge", None)
    assert under(game="regression", comparator="column") == ("column", "weighted-average")


def test_a_case_applies_to_an_options_default(tmp_path):
    case = "[[case]]\nwhen = { context = 'advice' }\nlate_penalty = 0.5"
    (path := tmp_path / "rubric.toml").write_text(f"[[learner]]\npoints = 1\n{case}")
    rubric = read_rubric(path).under({"game": "contextual"})
    assert rubric.scheme.late_penalty == 0.5
    assert rubric.under({"context": "linear"}).scheme.late_penalty == 0


def test_a_mistyped_name_gets_the_nearest_shipped_one():
    with pytest.raises(UsageError, match="did you mean 'ucb'"):
        read_rubric("ucb1")
