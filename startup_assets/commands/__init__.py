"""One module for each command of the CLI. Its `main` is the command."""
