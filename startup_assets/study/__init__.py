"""Sections 4 and 5 of "Where Do You Want To Invest?", repeated on the user's own data. See docs/study.md."""
