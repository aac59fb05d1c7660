"""Who will win, and what a player wants from a score."""
