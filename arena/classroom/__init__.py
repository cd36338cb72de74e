"""Everything for a course: starters, `arena check` and `arena grade`.

A submission passes through these folders, in this order:

- `submissions` reads the download, and loads each student's plugin.
- `grading` plays the rubric's matches and computes the grade. Start with `grading/grader.py`.
- `feedback` explains the grade to the student.
- `graded_folder` writes the files of `arena grade`, and remembers them for the next run.
- `gradebook` fills in the instructor's sheet, and `autograder` packs it all for Gradescope.
"""
