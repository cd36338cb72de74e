"""`arena serve`: a contest to which students upload their players, and `arena submit`.

Start with `contest.py`, which holds the state. `routes.py` answers the pages, `judge.py` gets the
matches played, and `folder.py` stores everything.
"""
