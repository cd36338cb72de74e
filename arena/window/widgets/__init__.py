"""Pieces that any scene may draw."""
