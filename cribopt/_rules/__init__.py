"""The rules, written once and readably, on the standard library alone."""
