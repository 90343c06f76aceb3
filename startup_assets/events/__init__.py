"""Funding events and mentions, read from the news and merged with imported rounds."""
