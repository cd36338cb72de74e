"""The Python that the static site runs in the browser, with no threads, processes or display.

Start with `calls.py`, which answers everything that a page asks.
"""
