"""Fundcast: which startups will raise next, why, and for whom."""
