"""SQL models: one SELECT a file, declared by the YAML file beside it."""
