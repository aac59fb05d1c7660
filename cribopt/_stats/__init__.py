"""The game's statistics, computed and set beside published figures."""
