"""Holds the window's screens. Each is a `Scene`."""
