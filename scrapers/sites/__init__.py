"""Read a company's own website. `reading.py` chooses the pages; the modules that read them are pure functions."""
