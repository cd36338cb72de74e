"""What the contest's server and the lecture's share. Only `command` works without the extra."""
