"""Deal logs, their review, and drills."""
