"""Strategies that spread trust over experts. The learners play `binary` too."""
