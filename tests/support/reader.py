"""A reader of the story, who plays every round by hand and does what each screen asks."""

from arena.play.views import TICK, Buttons, Grid, Slider

SLIDES = {"bend": [5], "lean": [4, 1, 8]}


class Reader:
    def __init__(self):
        self.slides = {name: iter(steps) for name, steps in SLIDES.items()}
        self.presses = 0

    def choose(self, view):
        """The next press on a view that has come to rest, or None at the story's end."""
        offered = [choice.action for choice in view.choices if choice.enabled]
        offered = [action for action in offered if action.startswith("next")]
        for block in view.blocks():
            if isinstance(block, Buttons):
                moves = [choice.action for choice in block.choices if choice.enabled]
                offered += moves[self.presses // 2 % 2 :] or moves
            elif isinstance(block, Slider) and not offered:
                offered.append(f"{block.action}:{next(self.slides[block.action])}")
            elif isinstance(block, Grid):
                questions = [cell.action for cell in block.head if cell.action]
                offered += questions[len(questions) // 2 :]
        self.presses += bool(offered)
        return offered[0] if offered else None


def settled(story, view=None):
    """The view once it has stopped ticking."""
    view = view or story.view()
    while view.tick is not None:
        view = story.act(TICK)
    return view


def read(story, reader=None):
    """Every view of one reading, from where the story stands to its end."""
    reader, view = reader or Reader(), story.view()
    yield view
    while action := TICK if view.tick is not None else reader.choose(view):
        view = story.act(action)
        yield view
