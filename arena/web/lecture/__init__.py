"""`arena lecture`: an audience plays three acts on its phones, and a projector draws the games.

Start with `audience.py`, which holds the state. `server.py` answers the pages, `phone.py` and
`projector.py` say what they show, and `journal.py` and `archive.py` store the lecture.
"""
