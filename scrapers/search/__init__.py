"""What search engines find on a company."""
