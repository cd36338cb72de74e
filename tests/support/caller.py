"""The static site's engine, called as its page calls it."""

import json

import msgspec

from arena.play import words
from arena.web.browser.calls import Engine, Reply

LEARNER = """\
from arena import Learner


class Mine(Learner):
    def predict(self, x):
        {}
"""
"""Its blank is on line 6."""


class Caller:
    def __init__(self):
        self.progress = []
        self.engine = Engine(self.progress.append)

    def __call__(self, call, language="en", **fields):
        request = json.dumps({"call": call, "language": language, **fields})
        return msgspec.json.decode(self.answer(request), type=Reply)

    def answer(self, request):
        try:
            return self.engine.answer(request)
        finally:
            words.speak("en")

    def play(self, *actions):
        return [self("act", action=action) for action in actions][-1]

    def run(self, task, source):
        return self("try_code", task=task, name="mine.py", source=source)


def text_of(view):
    return "".join(span.text for span in view.text)
