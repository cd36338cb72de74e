"""Presents results as terminal tables, plots, an HTML page, CSV and LaTeX."""
