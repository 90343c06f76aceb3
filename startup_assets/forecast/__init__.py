"""The probability that each company raises a round, and how far to trust it."""
