"""Reads somebody's Python files from folders, ZIPs and notebooks, and loads the class
that plays.
"""
