"""Printables: one content model a sheet, rendered to PDF, HTML and Markdown."""
