"""Works the window as a person does: by posted keys and clicks, reading what is on the screen."""

import time
from dataclasses import replace

from arena.referee.match import KeepOptions
from arena.tournament.plan import plan_match
from arena.tournament.play import play_pairing
from arena.tournament.settings import Settings
from arena.window.app import App
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.setup import Setup
from arena.window.spots import RepeatGuard

import pygame  # isort: skip (after arena.window, which silences its greeting)

PATIENCE = 30


def duel(opponent, seat="adversary", out=None, **settings):
    """What `arena play OPPONENT` opens."""
    setup = Setup(opponent, Settings(**settings), seat, out)
    return FreeDuel(setup, setup.plan())


def machine_game(learner, adversary, settings):
    """One game between two machines, with its moves."""
    [pairing] = plan_match(learner, adversary, replace(settings, repeat=1)).pairings
    return play_pairing(pairing, KeepOptions(replays=True))


class Driver:
    def __init__(self, scene, size=(960, 600)):
        self.app = App(scene, size, FreePlay.with_file)
        pygame.event.clear()
        self.app.frame(0)

    @property
    def screen(self):
        """The scene on top or, in the story, its current screen."""
        return getattr(self.app.scene, "screen", self.app.scene)

    @property
    def text(self):
        return " ".join(self.app.canvas.written)

    @property
    def spots(self):
        return {spot.name: spot for spot in self.app.canvas.spots}

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))

    def press(self, *names, blindly=False):
        """All at once, within one frame. Unless `blindly`, the person has looked at the screen."""
        if not blindly:
            self.app.repeat_guard = RepeatGuard()
        for name in names:
            key = name.removeprefix("shift ")
            mod = pygame.KMOD_SHIFT if key != name else 0
            typed = key if len(key) == 1 else ""
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(key), unicode=typed, mod=mod)
        self.app.frame(0)

    def click(self, name, along=0.5):
        self.until(lambda: name in self.spots)
        box = self.spots[name].box
        self.app.repeat_guard = RepeatGuard()
        self.click_at((box.x + box.w * along, box.cy))

    def click_at(self, point):
        at = self.app.canvas.pixel(point)
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        self.app.frame(0)

    def hover(self, name):
        """Move the mouse to the first spot whose name starts so, such as `term-regret`."""
        self.until(lambda: any(spot.startswith(name) for spot in self.spots))
        box = next(spot.box for key, spot in self.spots.items() if key.startswith(name))
        self.post(pygame.MOUSEMOTION, pos=self.app.canvas.pixel(box.centre))
        self.app.frame(0)
        self.app.frame(0.5)

    def tab_to(self, name):
        """Press Tab until the focus is on the first spot whose name starts so."""
        for _ in range(len(self.spots) + 1):
            if (self.app.canvas.focus or "").startswith(name):
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {name}")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.app.frame(0)

    def until(self, condition, dt=1.0):
        """Draw frames, with the animations' clock running fast, until the condition holds."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"the window is stuck at: {self.text}"
            time.sleep(0.001)
            self.app.frame(dt)

    def read(self, words):
        self.until(lambda: words in self.text)

    def turn(self):
        """Wait until the duel has played all that was pressed, and wants more or has ended."""
        duel = self.screen
        self.app.frame(0)
        self.until(
            lambda: (
                duel.notice
                or (
                    not duel.board.given
                    and duel.session.listening
                    and duel.state is duel.session.duel.state
                    and duel.moment().open
                )
            )
        )
        return duel.state

    def play(self, labels):
        self.press(*labels)
        return self.turn()

    def contradict(self):
        """Play against what is shown, to the end of the game."""
        while (state := self.turn()).pending and not self.screen.notice:
            self.press("0" if state.pending.shown >= 0.5 else "1")
        return state

    def photograph(self, path):
        for _ in range(3):
            self.app.frame(1.0)
        pygame.image.save(self.app.window.get_surface(), path)
