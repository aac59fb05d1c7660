"""Rank-class indexes and the stored tables."""
