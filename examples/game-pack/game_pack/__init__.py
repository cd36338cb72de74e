"""The newsvendor game, with two learners and an adversary."""
