"""The player that learnt to play to the score, for any table. It needs numpy alone."""
