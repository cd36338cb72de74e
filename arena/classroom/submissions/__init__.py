"""Reads a class's download, and works out whose work each file is."""
