"""Readers of single values as people write them.

A `parse_` function returns None for a blank or a placeholder such as "n/a", and raises `Unreadable` for anything
else that it cannot read.
"""
