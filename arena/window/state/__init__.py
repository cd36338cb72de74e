"""The state behind the scenes: games in progress, replays and saved files. Nothing here draws."""
