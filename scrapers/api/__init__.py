"""What the spiders of all web services share: keys, rate limits, paging and budgets."""
