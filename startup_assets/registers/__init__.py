"""Company registers and SEC filings: turn their records into facts, and tie them to the right companies."""
