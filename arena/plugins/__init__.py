"""Somebody's Python files: their archives, their imports, and the class that plays."""
