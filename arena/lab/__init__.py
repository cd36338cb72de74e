"""Experiments on learners: the worst case, refuting a bound, sweeps, and the PAC laboratory."""
