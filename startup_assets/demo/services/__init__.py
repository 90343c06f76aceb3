"""Simulated services. Each module here has `routes(world)`, which maps host names to their handlers."""
