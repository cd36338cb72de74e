"""Compute a grade from a rubric.

1. `rubric` reads the file, and `criteria` defines one entry of it.
2. `plan` lists the matches that the criteria need, against the players that `opponents` finds.
3. `marking` gives each criterion its points, or none. `limits` compares a figure with its limit.
4. `grader` adds the marks up and takes off the late penalty, in `Grade.points`.
"""
