"""A stored match is played again when the code behind its figures changes, and only then."""

from pathlib import Path

import pytest

from arena import play_match
from arena.players import fingerprints
from arena.tournament import run

PLUGINS = {
    "half.py": "from arena import Learner\nclass Half(Learner):\n    predict = lambda s, x: 0.5\n",
    "one.py": "from arena import Adversary\nclass One(Adversary):\n    reveal = lambda *_: 1\n",
}


@pytest.fixture
def replays_after(tmp_path, monkeypatch):
    def forget():
        fingerprints.source_hash.cache_clear()
        fingerprints._read.cache_clear()

    def replays(edited, players):
        monkeypatch.chdir(tmp_path)
        for name, source in PLUGINS.items():
            Path(name).write_text(source)
        play_match(*players, rounds=3, repeat=1, in_process=True, out="a.arena")
        read, play, played = Path.read_bytes, run.play_pairing, []
        monkeypatch.setattr(
            Path, "read_bytes", lambda path: read(path) + b"#" * path.as_posix().endswith(edited)
        )
        monkeypatch.setattr(run, "play_pairing", lambda *given: played.append(1) or play(*given))
        forget()
        play_match(*players, rounds=3, repeat=1, in_process=True, out="a.arena")
        return bool(played)

    yield replays
    forget()


@pytest.mark.parametrize(
    ("edited", "plugins", "built_ins"),
    [
        ("referee/scoring.py", True, True),
        ("results/summary.py", True, True),
        ("games/binary/rules.py", True, True),
        ("strategies/experts/hedge.py", False, True),
        ("strategies/softmin.py", False, True),
        ("games/binary/tactics.py", False, False),
        ("games/binary/board.py", False, False),
        ("games/ranking/rules.py", False, False),
        ("strategies/bandit/exp3.py", False, False),
        ("report/plots.py", False, False),
        ("window/app.py", False, False),
    ],
)
@pytest.mark.parametrize("players", [("half.py", "one.py"), ("hedge", "contrarian")])
def test_an_edit_replays_only_the_matches_that_it_could_change(
    replays_after, edited, plugins, built_ins, players
):
    assert replays_after(edited, players) == (plugins if "half.py" in players else built_ins)


@pytest.mark.parametrize(
    ("edited", "replays"),
    [
        ("games/binary/tactics.py", True),
        ("games/binary/constants_tactics.py", True),
        ("search/evolution.py", True),
        ("games/binary/board.py", False),
    ],
)
def test_editing_a_games_tactics_repeats_the_search(replays_after, edited, replays):
    assert replays_after(edited, ("hedge", "exploiter")) == replays
