"""`arena pac`: how often empirical risk minimization fails on examples drawn at random."""
