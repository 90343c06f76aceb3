"""Dagster's view of the product. Bodies only call plain functions."""
