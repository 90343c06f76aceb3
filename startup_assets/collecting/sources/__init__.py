"""One module a source. Each subclass of `Source` here that has a name is found and run."""
