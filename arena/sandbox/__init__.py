"""Runs a plugin in a child process of its own, with limits on its time, memory and rights.

`factory.py` is the arena's side, and `child.py` the plugin's. `supervision.py` talks to one of
three kinds of child: `forked.py` on Linux, `spawned.py` on other systems, or `wasm/` on any.
"""
