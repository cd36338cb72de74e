"""The arena in a browser.

`site/` builds the static site, whose pages call the Python in `browser/`. `contest/` and `lecture/`
are two servers, and `server/` holds what they share.
"""
