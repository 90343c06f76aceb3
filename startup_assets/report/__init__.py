"""The daily HTML report, and the company stories that it shares with `fundcast explain`."""
