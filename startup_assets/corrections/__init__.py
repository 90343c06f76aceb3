"""The user's corrections of rounds and links, and audits of the labels."""
