"""Outside bytes in, typed records out."""
