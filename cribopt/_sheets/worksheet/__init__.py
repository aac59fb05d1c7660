"""Worksheets for a class, with their answer keys.

A `plan` says what to set. Each kind of problem has a file that deals it (`hand_lessons`) and one
that writes it out (`hands`). `pages` puts the parts together.
"""
