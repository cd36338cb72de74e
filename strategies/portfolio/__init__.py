"""Divide wealth among assets, and pay minus the logarithm of its growth."""
