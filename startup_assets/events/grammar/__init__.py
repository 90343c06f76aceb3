"""What one headline says, whoever is on the list of companies."""
