"""Posts by companies and about them."""
