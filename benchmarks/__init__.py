"""Long checks of speed, memory and accuracy. `python -m benchmarks` runs them all."""
