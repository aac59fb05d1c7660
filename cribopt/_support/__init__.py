"""Plumbing that knows nothing of cribbage: errors, files, results and workers."""
