"""Lets `python -m arena` run the command."""

from arena.cli import main

main()
