"""Reads users' data (a file, an array or a frame) as rounds, a source task or a matrix.

A reader in `formats/` turns the data into a `Table`. `structure` finds its header, and `roles`
and `timeline` find the rows and columns that are not data. The game's `Layout` then turns the
rest into `Rounds`. `files.read_rounds` runs these steps.
"""
