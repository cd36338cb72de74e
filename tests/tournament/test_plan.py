import numpy as np
import pytest
from command import arena

from arena import LaneAdversary, Learner, UsageError, play_match, run_tournament
from arena.tournament.presets import load_tournament, presets

PLUGIN = """
from arena import Learner

class Mine(Learner):
    game = "{}"

    def predict(self, x):
        return 0.5
"""


def names(plan, side, division=0):
    return list(
        dict.fromkeys(getattr(p, f"{side}_name") for p in plan.divisions[division].pairings)
    )


@pytest.mark.parametrize(
    ("learner", "adversary", "game"),
    [
        ("hedge", "contrarian", "binary"),
        ("exp3", "contrarian", "bandit"),
        ("move-to-front", "contrarian", "ranking"),
    ],
)
def test_the_game_follows_from_the_players(learner, adversary, game):
    assert play_match(learner, adversary, rounds=2).game == game


def test_an_unnamed_side_omits_who_cannot_play_but_naming_them_is_an_error():
    plan = load_tournament(None, {"hypotheses": "thresholds:3"})
    assert "hedge" in names(plan, "learner")
    assert "minimax" not in names(plan, "learner")
    assert "exploiter" in names(plan, "adversary")
    with pytest.raises(UsageError, match="minimax does not support these rules"):
        load_tournament(None, {"hypotheses": "thresholds:3", "learners": ["minimax"]})


def test_a_named_transfer_learner_meets_the_built_ins_that_bring_a_source():
    met = names(load_tournament(None, {"learners": ["homotl-1"]}), "adversary")
    assert "treacherous" in met
    assert not {"contrarian", "extra-features"} & {*met}


def test_the_exploiter_joins_only_unnamed_adversaries():
    assert "exploiter" in names(load_tournament(None, {}), "adversary")
    assert names(load_tournament(None, {"adversaries": ["bernoulli"]}), "adversary") == [
        "bernoulli"
    ]


def test_a_player_named_beside_a_preset_sits_out_only_where_it_must():
    plan = load_tournament("cover", {"learners": ["minimax", "halving"], "rounds": 9})
    assert [names(plan, "learner", d) for d in (1, 2)] == [["minimax", "halving"], ["halving"]]
    assert {division.heading.rounds for division in plan.divisions} == {9}


def test_plugins_of_one_name_stay_apart_and_one_for_another_game_keeps_its_row(tmp_path):
    for folder, game in (("a", "binary"), ("b", "binary"), ("c", "ranking")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "mine.py").write_text(PLUGIN.format(game))
    sides = [word for folder in "abc" for word in ("-l", tmp_path / folder)]
    [division] = arena("tournament -a contrarian --rounds 4 --jobs 1 --json", *sides).json[
        "divisions"
    ]
    rows = [(row["name"], row["status"]) for row in division["learners"]]
    assert rows == [("mine", "ok"), ("mine-2", "ok"), ("mine-3", "load-error")]


def test_a_toml_files_paths_count_from_its_own_folder(tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN.format("binary"))
    (tmp_path / "labels.txt").write_text("0111\n")
    (file := tmp_path / "cup.toml").write_text(
        '\ufefflearners = ["mine.py", "hedge:eta=0.5"]\nTime-Limit = 9\nrounds = 7\n'
        '[[divisions]]\nname = "data"\nadversaries = ["labels.txt"]\n'
        '[[divisions]]\nname = "peek"\nsees = "draw"\nadversaries = ["contrarian"]\n',
        encoding="utf-8",
    )
    data, peek = arena("tournament --jobs 1 --json", file).json["divisions"]
    assert [(m["learner"], m["rounds"]) for m in data["matches"]] == [
        ("mine", 4),
        ("hedge:eta=0.5", 4),
    ]
    assert (peek["name"], peek["matches"][0]["mistakes"]) == ("peek", 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("round = 5", "did you mean 'rounds'"),
        ("rounds = 'many'", "--rounds must be a whole number"),
        ("[divisions]\nname = 'a'", "double brackets"),
        ("learners = []", "the list of learners is empty"),
        ("[[divisions]]\n[[divisions]]", "two divisions are called binary"),
        ("learners = 'hedge'", "learners: Expected `array`"),
        ("rounds = = 5", "line 1"),
        ("[[divisions]]\nname = 'a'\nlearners = ['hegde']", "division a: .* did you mean 'hedge'"),
    ],
)
def test_a_bad_toml_file_is_named_with_the_cause(tmp_path, text, cause):
    (file := tmp_path / "cup.toml").write_text(text)
    with pytest.raises(UsageError, match=f"cup.toml.*{cause}"):
        load_tournament(str(file), {})


@pytest.mark.parametrize("preset", presets())
def test_every_preset_plays_without_a_forfeit_or_a_broken_theorem_in_100_columns(preset, tmp_path):
    finished = arena(f"tournament {preset} --rounds 12 --repeat 2 --jobs 1")
    assert finished.status == 0
    assert "forfeits" not in finished.out
    assert "violated" not in finished.out
    assert max(map(len, finished.out.splitlines())) <= 100


class Undecided(Learner):
    def supports(self, rules):
        return True

    def predict(self, x):
        return 0.5


class Sourceless(LaneAdversary):
    game = "classification"

    def source(self, rules, rng):
        return 1 / 0

    def reveal(self, x, shown):
        return np.ones(self.lanes)


@pytest.mark.parametrize(
    ("learner", "adversary", "message"),
    [
        (Undecided, "contrarian", "undecided failed in supports: .*write @classmethod"),
        ("pa", Sourceless, r"failed in source: test_plan.py, line \d+: ZeroDivisionError"),
        (type("Typo", (Undecided,), {"game": "bandits"}), "contrarian", "did you mean 'bandit'"),
        (lambda x: 0.5, "contrarian", "a subclass of arena.Learner"),
    ],
)
def test_what_cannot_even_be_planned_is_a_usage_error(learner, adversary, message):
    with pytest.raises(UsageError, match=message):
        play_match(learner, adversary)


def test_an_empty_side_does_not_turn_into_the_built_ins():
    with pytest.raises(UsageError, match="the list of learners is empty"):
        run_tournament([], ["contrarian"])


def test_options_may_be_numpy_values():
    plain = play_match("halving", "target", rounds=3, realizable=True)
    assert play_match("halving", "target", rounds=np.int64(3), realizable=np.True_) == plain


def test_out_must_be_a_path():
    with pytest.raises(UsageError, match="--out is a file's path"):
        play_match("hedge", "contrarian", out=True)


def test_rules_read_too_early_and_a_diverging_learner_get_their_real_causes():
    class Early(Learner):
        game = "regression"

        def __init__(self):
            self.size = self.rules.size

        def predict(self, x):
            return 1e60

    assert "use it in start" in play_match(Early, "contrarian").error
    del Early.__init__
    assert "nothing above 1e+50" in play_match(Early, "contrarian").error


@pytest.mark.parametrize(
    ("line", "name", "text", "message"),
    [
        ("tournament -a", "prices.csv", "x,y\n1,2.5\n2,3.5\n3,5\n", "name it with --game"),
        ("tournament", "cup.toml", "# nothing yet\n", "cup.toml: it is empty"),
    ],
)
def test_a_file_that_leaves_the_game_open_gets_the_way_out(tmp_path, line, name, text, message):
    (tmp_path / name).write_text(text)
    finished = arena(line, tmp_path / name)
    assert finished.status == 2
    assert message in finished.err


EVEN = """
from arena import Learner

class Even(Learner):
    game = "experts"

    def predict(self, x):
        return [1 / self.rules.size] * self.rules.size
"""


def test_a_plugin_plays_the_game_that_it_was_written_for(tmp_path):
    (file := tmp_path / "even.py").write_text(EVEN)
    assert play_match(file, "contrarian", size=4, rounds=4).game == "experts"
    assert play_match(file, "contrarian", rounds=4).game == "experts"


@pytest.mark.parametrize("options", [{"size": 4}, {"game": "experts"}])
def test_a_plugin_that_names_no_game_is_told_the_line_to_add(tmp_path, options):
    (file := tmp_path / "even.py").write_text(EVEN.replace('game = "experts"', ""))
    with pytest.raises(UsageError, match='game = "experts"'):
        play_match(file, "contrarian", **options)
