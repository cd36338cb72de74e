"""Parameter sweeps, and the ERM and PAC laboratory."""
