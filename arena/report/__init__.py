"""Results as terminal tables, plots, HTML and CSV."""
