"""Grading choices, reviewing logs, and dealing drills."""
