import pytest
from command import arena
from coursework import ADVERSARY, LEARNER, save
from golden import GOLDEN
from misbehaving import WORK, learner

from arena.classroom.feedback.tutor import check, open_plugin
from arena.classroom.grading.growth import growth_sentence
from arena.classroom.grading.rubric import read_rubric
from arena.classroom.records import Growth, Horizon
from arena.classroom.starters import starter
from arena.results.schedule import ROLES
from arena.rules.registry import GAMES
from arena.tournament.run import RunOptions, run

QUICK = {"rounds": 6, "repeat": 2, "in_process": True}

WEIGHTS = """
from arena import Learner
class Mine(Learner):
    def start(self):
        self.w = [1.0, 1.0]
    def predict(self, x):
        return {odds}
    def update(self, x, y):
        self.w[1 - y] *= 0.01
"""
LEADER = """
import numpy as np
from arena import Learner
class Mine(Learner):
    game = "experts"
    def start(self):
        self.losses = np.zeros(self.rules.size)
    def predict(self, x):
        return np.eye(self.rules.size)[{pick}]
    def update(self, x, y):
        self.losses += y
"""


@pytest.fixture
def checked(tmp_path):
    def checked(source, long_game=400, **options):
        file = save(tmp_path, {"mine.py": source}) / "mine.py"
        rubric = read_rubric().under(QUICK | options)
        player_spec = open_plugin(str(file), rubric)
        return check(
            player_spec, rubric, lambda plan, keep: run(plan, RunOptions(1), keep), long_game
        )

    return checked


def kinds(found):
    return [finding.kind for finding in found.findings]


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("game", GAMES)
def test_every_starter_plays_legally_and_earns_nothing(checked, game, role):
    found = checked(starter(game, role))
    assert (found.game, found.side, found.status, found.points) == (game, role, "unchanged", 0)
    assert kinds(found) == ["unchanged"]
    assert {match.status for match in found.matches} == {"ok"}


def test_new_writes_the_starter_and_overwrites_nothing(tmp_path):
    file = tmp_path / "mine.py"
    assert arena("new --game ranking --adversary", file).status == 0
    again = arena("new", file)
    assert (again.status, file.read_bytes()) == (2, starter("ranking", "adversary"))
    assert "there already" in again.err


@pytest.mark.parametrize("name", ["arena.py", "mine.txt"])
def test_new_refuses_a_name_that_could_not_play(tmp_path, name):
    assert arena("new", tmp_path / name).status == 2
    assert not list(tmp_path.iterdir())


def test_a_deterministic_learner_is_shown_labels_that_really_beat_it(checked, tmp_path):
    found = checked(learner("return self.round % 3 // 2"))
    assert (found.status, kinds(found)) == ("ok", ["deterministic"])
    labels = save(tmp_path, {"labels.txt": found.findings[0].labels}) / "labels.txt"
    assert arena("match --json --in-process", tmp_path / "mine.py", labels).json["mistakes"] == 6


def test_determinism_is_no_error_when_labels_tell_the_truth(checked):
    assert kinds(checked(learner("return 1"), realizable=True)) == []


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (learner("return int(self.rng.random() < 0.5)"), "own-coin"),
        (learner("return random.choice([0, 1])", top="import random"), "own-coin"),
        (LEADER.format(pick="self.rng.integers(self.rules.size)"), "own-coin"),
        (LEADER.format(pick="self.losses.argmin()"), "deterministic"),
    ],
)
def test_flipping_ones_own_coin_is_told_apart_from_having_none(checked, source, kind):
    assert kinds(checked(source)) == [kind]


@pytest.mark.parametrize(
    ("odds", "status"),
    [
        ("self.w[1] / sum(self.w)", "crashed"),
        ("__import__('numpy').divide(self.w[1], sum(self.w) or float('nan'))", "illegal-move"),
        ("self.w[1] / sum(self.w) if sum(self.w) else 0.5", "ok"),
    ],
)
def test_weights_that_underflow_are_caught_in_the_long_game(checked, odds, status):
    found = checked(WEIGHTS.format(odds=odds))
    assert {match.status for match in found.matches} == {"ok"}
    assert (found.status, kinds(found)) == (status, ["underflow"])


def test_being_too_slow_for_the_long_game_is_no_failure(checked):
    source = learner("work(60 * (self.rules.rounds > 3))\nreturn 0.5", top=WORK)
    found = checked(source, rounds=3, in_process=False, time_limit=0.5)
    assert (found.status, kinds(found)) == ("ok", ["slow"])


def test_an_early_division_by_zero_is_not_called_underflow(checked):
    found = checked(learner("return 1 / (self.round - 1)"))
    assert (found.status, kinds(found)) == ("crashed", [])


@pytest.mark.parametrize(
    ("right", "wrong"), [("update", "udpate"), ("start", "Start"), ("predict", "predcit")]
)
def test_a_misspelt_method_is_named_with_its_correction(checked, right, wrong):
    found = checked(learner().replace(f"def {right}", f"def {wrong}"))
    assert (found.status, kinds(found)) == ("load-error", ["misspelt"])
    assert wrong in found.error
    assert right in found.error


@pytest.mark.parametrize(
    "source", [learner("0.5"), ADVERSARY.replace(b"return self.rng", b"self.rng")]
)
def test_forgetting_to_return_is_explained(checked, source):
    found = checked(source)
    assert (found.status, kinds(found)) == ("illegal-move", ["no-return"])


def test_a_false_guarantee_is_pointed_out(checked):
    claim = "    def guarantee(self):\n        return Guarantee(0.1)\n"
    assert kinds(checked(learner(top="from arena import Guarantee") + claim)) == ["violated"]


def test_growth_stands_beside_hedge_and_the_minimax_value(checked):
    growth = checked(learner(), rounds=10).growth
    worst = GOLDEN["worst_case_regret"]
    assert [(row.rounds, row.value) for row in growth.horizons] == [(10, 5)]
    assert growth.horizons[-1].reference == pytest.approx(worst["hedge"]["10"])
    assert growth.horizons[-1].minimax == pytest.approx(worst["minimax"]["10"])


@pytest.mark.parametrize(
    ("rounds", "exponent", "words"),
    [
        (400, 0.5, "Games this short cannot show"),
        (400, 1.0, "Games this short cannot show"),
        (2000, 0.5, "A longer game could still show a flaw"),
        (2000, 1.0, "That is linear"),
    ],
)
def test_nothing_is_said_of_growth_that_the_games_were_too_short_to_show(rounds, exponent, words):
    horizons = [Horizon(t, t**exponent, None, None) for t in (rounds // 4, rounds)]
    assert words in growth_sentence(Growth("worst regret", "hedge", horizons, exponent, None))


@pytest.mark.parametrize(("reference", "linear"), [(350, False), (100, True)])
def test_a_steep_rise_is_called_linear_only_far_above_the_reference(reference, linear):
    horizons = [Horizon(500, 90, 90, None), Horizon(2000, 360, reference, None)]
    sentence = growth_sentence(Growth("worst regret", "exp3", horizons, 1.0, None))
    assert ("That is linear" in sentence) == linear
    assert ("may be chance" in sentence) != linear


def test_a_failure_exits_with_1_and_shows_its_traceback_and_prints_as_text(tmp_path):
    source = learner(r"print('\x1b[2J[bold]hi[/]')" + "\nraise ValueError('[red]oops')")
    finished = arena("check --rounds 3 --jobs 1", save(tmp_path, {"a.py": source}) / "a.py")
    assert finished.status == 1
    assert "\x1b" not in finished.out
    for part in ("[bold]hi[/]", "a.py, line 9, round 1: ValueError: [red]oops", "Traceback"):
        assert part in finished.out


def test_a_remark_alone_exits_with_0(tmp_path):
    # It declines the long game, which would take most of this test's time.
    short = "    @classmethod\n    def supports(cls, rules):\n        return rules.rounds < 9\n"
    folder = save(tmp_path, {"a.py": learner("return 1") + short})
    finished = arena("check --rounds 3 --json --jobs 1", folder)
    assert (finished.status, finished.json["status"]) == (0, "ok")
    assert finished.json["findings"][0]["labels"] == "000"


def test_a_plugin_for_another_game_is_bad_usage(tmp_path):
    finished = arena("check --game ranking", save(tmp_path, {"a.py": LEARNER}) / "a.py")
    assert (finished.status, "plays binary" in finished.err) == (2, True)


CLASSIFIER = """
from arena import Learner
class Mine(Learner):
    game = "classification"
    def predict(self, x):
        return {}
"""


@pytest.mark.parametrize(("score", "found"), [("x[0] > 0", ["one-sided"]), ("x[0]", [])])
def test_a_classifier_that_says_false_for_minus_one_is_told_so(checked, score, found):
    assert kinds(checked(CLASSIFIER.format(score), rounds=20, repeat=1)) == found


def test_odds_over_experts_from_a_class_that_names_no_game_are_explained(checked):
    source = CLASSIFIER.format("[0.5, 0.5]").replace('game = "classification"', "")
    assert kinds(checked(source)) == ["no-game"]


def test_slow_code_at_the_top_of_the_file_is_explained(checked):
    source = CLASSIFIER.format("x[0]") + WORK + "; work(0.1)"
    assert kinds(checked(source, in_process=False, time_limit=0.3, repeat=9)) == ["slow-start"]


@pytest.mark.parametrize(
    "body",
    [
        "class Mine(Learner):\n    def predict(self, x):\n        return [1, 0, 0]\n",
        "class Mine(Adversary):\n    def reveal(self, x, shown):\n        return [[0, 0, 0]] * 3\n",
    ],
    ids=ROLES,
)
def test_rules_that_the_reference_adversary_cannot_play_are_graded_too(tmp_path, body):
    source = "from arena import Adversary, Learner\n" + body + "    game = 'contextual'\n"
    (file := tmp_path / "mine.py").write_text(source)
    checked = arena("check --context linear --size 3 --rounds 40 --jobs 1 --json", file)
    assert (checked.status, checked.json["status"]) == (0, "ok")


def test_a_witness_s_command_spells_a_list_of_numbers(tmp_path):
    body = "    game = 'ranking'\n    def reveal(self, x, shown):\n        return 0\n"
    (file := tmp_path / "mine.py").write_text("import arena\nclass Mine(arena.Adversary):\n" + body)
    [witness, *_] = arena("check --documents 3,5 --rounds 24 --json", file).json["witnesses"]
    assert '--documents "3,5"' in witness["command"]
