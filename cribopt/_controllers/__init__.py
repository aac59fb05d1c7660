"""Games and drills as state: each takes an answer and returns data, and never prints."""
