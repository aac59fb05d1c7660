"""What to lay, at any table."""
