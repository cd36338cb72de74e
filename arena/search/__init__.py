"""The exploiter: finds the labels that hurt a learner most."""
