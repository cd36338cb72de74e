"""The code that the contest's server and the lecture's server share.

Every module but `command.py` needs the extra `serve`.
"""
