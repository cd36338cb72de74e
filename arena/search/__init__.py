"""The exploiter, which searches for the game that hurts a learner most.

A candidate adversary is a *script*: a few phases, each of which plays one of the game's *tactics*
(`tactics`). `search` runs an evolutionary search over scripts (`evolution`, `mutation`), and
`trials` plays them against the learner. `bounds` uses the same parts to attack a learner's bound.
"""
