"""What to toss."""
