"""What the spiders of all web services share: pacing, retries, paging, budgets and a status for each task."""
