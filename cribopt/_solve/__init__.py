"""Builds the tables in data/."""
