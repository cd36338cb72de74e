"""Measures how often empirical risk minimization (ERM) fails on random samples, for `arena pac`."""
