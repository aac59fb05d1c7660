"""What to lay, at any table: by the compiled search, or by the learnt player's play-outs."""
