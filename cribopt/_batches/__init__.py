"""Many hands or deals in one call, as arrays, for those who write bots."""
