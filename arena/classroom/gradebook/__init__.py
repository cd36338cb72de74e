"""Fills in the gradebook that an instructor downloaded from a course site."""
