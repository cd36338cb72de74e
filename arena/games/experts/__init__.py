"""The game `experts`: spread trust over experts, and see what each of them cost."""
