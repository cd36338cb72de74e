"""Tells the story. Each chapter yields its screens in turn, and each screen takes actions."""

from arena.play.story.story import CHAPTERS, Story

__all__ = ["CHAPTERS", "Story"]
