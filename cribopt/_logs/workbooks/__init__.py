"""Workbooks, with a module for each format, whose library is imported only for that format."""
