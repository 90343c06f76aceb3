"""Each investor's shortlist and portfolio: preferences, a ranker, return and risk, and an allocation."""
