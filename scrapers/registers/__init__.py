"""Company registers, the SEC and domain registries."""
