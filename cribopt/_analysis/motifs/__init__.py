"""Why one choice beats another, as something that a player can look for next time."""
