"""Explain a grade or a mistake to a student. `tutor` is `arena check`, and `text` the feedback
file.
"""
