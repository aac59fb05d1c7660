"""The two-player play in numba: its tree, the stored strategy, and search against it."""
