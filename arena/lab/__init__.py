"""One learner's worst case, parameter sweeps, and the ERM and PAC laboratory."""
