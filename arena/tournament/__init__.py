"""Turns options into a plan of matches, and runs the plan on this machine's cores or a cluster."""
